"""Core Rules: Combat Conditions. Any name can be tracked; the modifier tables say what it does."""

from collections.abc import Iterable

from eventsrc import names
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import ActionsChanged, ConditionGained, ConditionLost
from eventsrc.model import limits
from eventsrc.model.character import Character
from eventsrc.model.effects import Stack, Until
from eventsrc.rules.core.scene import Scene

_SINGLE = (
    "prone impediment poisoned blinded guard-down shaken suffocating compelled drained pinned "
    "sleeping staggered stress-exhaustion transfigured"
)
MOST_STACKS = dict.fromkeys(_SINGLE.split(), 1) | {
    "broken": 3,
    "slowed": 3,
    "impaired": 3,
    "fatigued": 2,
    "dot": limits.EFFECTS,
}


def named(word: str, held: Iterable[str] = ()) -> str:
    """A known condition by the start of its name, or else a new one."""
    word = names.folded(word)
    if not word:
        raise Malformed(
            "Name the condition.", way_out=WayOut("For example", "condition Okra prone")
        )
    if word == "damage-over-time":
        return "dot"
    homebrew = [name for name in held if name not in MOST_STACKS]
    known = [*MOST_STACKS, *homebrew]
    if not names.candidates(word, known):
        return word
    return names.resolve(word, known, "condition", own=homebrew)


def gain(
    scene: Scene,
    who: Character,
    name: str,
    rule: str,
    stacks: int = 1,
    until: Until | None = None,
    source: str = "",
) -> None:
    """Past a condition's most stacks, those that last the longest are kept."""
    had = who.conditions.get(name, ())
    if not had and len(who.conditions) >= limits.EFFECTS:
        raise Refused(f"{who.name} has {limits.EFFECTS} conditions, which is the most.")
    order = scene.state.order

    def lasts(stack: Stack) -> tuple[bool, int, int, bool]:
        end = stack.until or Until(0, "", "end")
        slot = order.index(end.who) if end.who in order else len(order)
        return not stack.until, end.round, slot, end.edge == "end"

    every = sorted((*had, *[Stack(until, source)] * stacks), key=lasts, reverse=True)
    kept = tuple(every[: MOST_STACKS.get(name, limits.EFFECTS)])
    if kept == had:
        return
    gained = len(kept) - len(had)
    with scene.because(ConditionGained(who.name, name, gained, until, kept), rule):
        if name == "slowed" and scene.state.started and (lost := min(gained, who.actions)):
            scene.emit(ActionsChanged(who.name, -lost, who.actions - lost, "Slowed"), rule)


def lose(scene: Scene, who: Character, name: str, rule: str, stacks: int | None = None) -> None:
    """Shed all of a condition, or its longest-lasting stacks."""
    if had := who.conditions.get(name):
        scene.emit(ConditionLost(who.name, name, had[stacks:] if stacks else ()), rule)

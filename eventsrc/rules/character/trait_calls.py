"""Optional traits that are declared with a step, and wait there for their trigger."""

from collections.abc import Iterator

from eventsrc import names
from eventsrc.commands.extras import Call
from eventsrc.errors import Malformed, WayOut
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.character import effects, hiding, trait_limits, trait_targets, trait_use
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import holdings
from eventsrc.rules.tables.book import Rulebook
from eventsrc.rules.tables.moment import Held, Moment
from eventsrc.worded import Worded

# These can come in a round that has not begun, when limits and Capacity are fresh.
_PERHAPS_NEXT_ROUND = ("round-start", "turn-start", "fight-start")


def end_called_traits(scene: Scene) -> None:
    """End the optional traits with no trigger, which last only for the declaring step."""
    for who in scene.state.characters.values():
        if who.effects:
            effects.end(scene, who, who.effects_of("called"), Rule.TRAITS)


def find(rules: Rulebook, who: Character, word: str) -> list[Held]:
    """Return the rows of the named trait, with those that can be declared first."""
    rows = [
        it
        for it in holdings.held(rules, who, None)
        if it.origin == "traits" or trait_use.must_be_declared(it.trait)
    ]
    own = [it.trait.name for it in rows]
    dormant = {
        it.name: form for form in who.sheet.forms for it in form.traits if it.name not in own
    }
    name = names.resolve(word, [*own, *dormant], f"trait of {who.name}'s called")
    if name in dormant:
        traits = (it for it in dormant[name].traits if it.name == name)
        rows = [Held(it, "traits", Rule.TRAITS, 0, dormant[name].name) for it in traits]
    return sorted(
        (it for it in rows if it.trait.name == name),
        key=lambda it: not trait_use.must_be_declared(it.trait),
    )


def can_be_declared(who: Character, trait: Trait) -> bool:
    return trait_use.must_be_declared(trait) or (
        who.sheet.hidden and trait.when in trait_targets.OF_AN_ALLY
    )


def is_called(scene: Scene, who: Character, trait: Trait) -> bool:
    return can_be_declared(who, trait) and (
        scene.is_declared(Call(who.name, trait.name)) or (who.name, trait) in scene.called_rows
    )


def use_up(scene: Scene, who: Character, trait: Trait) -> None:
    """Use up a declaration for this row. It still stands for the other rows of that name."""
    waiting = list(scene.called_rows)
    if (who.name, trait) in waiting:
        waiting.remove((who.name, trait))
    else:
        scene.calls.remove(Call(who.name, trait.name))
        of_the_house = (it.trait for it in holdings.held(scene.rules, who, None) if it.house)
        every = (*who.sheet.every_trait, *of_the_house)
        rows = (it for it in every if it.name == trait.name and it != trait)
        waiting += ((who.name, it) for it in rows)
    scene.called_rows = tuple(waiting)


def check(scene: Scene) -> None:
    """Check declared traits, refusing any that is used up or unaffordable before dice roll."""
    heard, scene.calls = scene.calls, []
    for call in heard:
        who = scene.state.character(call.who)
        word, target = call.parts
        target = target and trait_targets.named(scene.state, who, target)
        rows = find(scene.rules, who, word)
        name = rows[0].trait.name
        with scene.carrying_out(*call):
            if chosen := [it for it in rows if can_be_declared(who, it.trait)]:
                scene.spell_out(call, name)
                hiding.require_aware(scene, who, target)
                _declare(scene, who, chosen, target)
            else:
                scene.remind(
                    Worded(
                        f"{name} is not optional, so it needs no --trait.",
                        plain=f"{name} is not optional, so it need not be declared.",
                    )
                )


def _declare(scene: Scene, who: Character, rows: list[Held], target: str) -> None:
    """Use the rows of a declared trait that need no trigger, and let the others wait for theirs."""
    waiting = [it for it in rows if it.trait.when not in ("", "use")]
    now = [it for it in rows if not it.trait.when or (it.trait.when == rows[0].trait.when == "use")]
    call = Call(who.name, rows[0].trait.name)
    scene.trait_targets += ((call, target),) if target else ()
    targets = [name for it, name in scene.trait_targets if it == call]
    for held in (it for it in (*now, *waiting) if trait_targets.must_choose(it.trait)):
        if not targets:
            example = f"--trait {names.quoted(f'{who.name}={call.trait}=ALLY')}"
            raise Malformed(f"{call.trait} is for an ally.", way_out=WayOut("Say whom", example))
        trait_targets.check(scene.state, who, held.trait, target or targets[0])
    if now:
        moment = scene.moment if scene.moment.actor else Moment(who.name)
        if target:
            moment = trait_targets.aimed(who, now[0].trait, moment, [target]) or moment
        trait_use.use(scene, who, now, moment)
        scene.called_rows += tuple((who.name, it.trait) for it in waiting)
        return
    first = waiting[0].trait
    too_soon_to_say = first.when in _PERHAPS_NEXT_ROUND and not trait_limits.used_up_for_good(
        who, first
    )
    if not too_soon_to_say and all(trait_limits.hindrance(scene, who, it) for it in waiting):
        trait_limits.require_allowed(scene, who, waiting[0])
    scene.calls.append(call)


def declarable(scene: Scene, who: Character, trait: Trait) -> Iterator[Held]:
    rows = holdings.held(scene.rules, who, None)
    return (it for it in rows if it.trait.name == trait.name and can_be_declared(who, it.trait))

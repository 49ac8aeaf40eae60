"""Core Rules: Actions. In free play nothing is counted."""

from collections.abc import Iterable

from eventsrc.events import EffectEnded, ManeuverUsed
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.house_numbers import (
    ACTIONS,
    COUNTER_ACTIONS,
    MINION_ACTIONS,
    MINION_ATTACKS,
    MOST_COUNTERS,
)
from eventsrc.model.rule import Rule
from eventsrc.names import counted, titled
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import adversaries, book, stats
from eventsrc.rules.tables.numbers import Numbers

DEFENCES = ("parry", "direct-hit", "guard", "power-flare", "cross-counter")
# The switch that bars each maneuver.
_BARRED_BY = dict.fromkeys(("movement", "soar", "flee"), ("no-movement", "cannot move"))
_BARRED_BY |= dict.fromkeys(
    ("attack", "thrust", "grapple", "throw", "disarm"), ("no-attacks", "cannot attack")
)
# These count toward the round's limits even out of sequence, as an Exploit's attack does.
_ALWAYS_COUNTED = ("attack", "movement")


def allowance(state: Battlefield, who: Character) -> tuple[int, int]:
    """The Actions and Counter Actions of a round."""
    actions, counters = unclamped(state, who)
    return max(0, actions), max(0, counters)


def unclamped(state: Battlefield, who: Character) -> tuple[int, int]:
    return _allowance(Numbers(state, who))


def house_rules(state: Battlefield, everyone: Iterable[Character]) -> tuple[str, ...]:
    """Name the house rules that the allowances of these characters rest on."""
    rules, found = book.of(state), list[str]()
    for who in everyone if rules.house else ():
        _allowance(numbers := Numbers(state, who))
        own = (MINION_ACTIONS,) if who.sheet.minion_of else (ACTIONS, COUNTER_ACTIONS)
        found += (*rules.numbers.houses(*own), *numbers.house_rules)
    return tuple(dict.fromkeys(found))


def _allowance(numbers: Numbers) -> tuple[int, int]:
    values = book.of(numbers.state).numbers
    if numbers.who.sheet.minion_of:
        actions, counters = values[MINION_ACTIONS], 0
    else:
        actions, counters = values[ACTIONS], values[COUNTER_ACTIONS]
    if adversaries.is_major(numbers.who):
        counters = numbers.who.sheet.faces
    actions += numbers.value("actions")
    if numbers.switched("one-action"):
        actions = min(1, actions)
    return actions, counters + numbers.value("counters")


def able(scene: Scene, name: str) -> Character:
    """Return the named character, refusing if they cannot use a maneuver."""
    who = scene.state.character(name)
    why = "is Defeated" if who.status == "defeated" else "has left the fight"
    scene.require(who.active, Rule.DEFEATED, f"{name} {why}.")
    forbid(scene, who, "no-maneuvers", "can use no maneuver")
    return who


def forbid(scene: Scene, who: Character, switch: str, limit: str) -> None:
    if bar := stats.switched(scene.state, who, switch, scene.moment):
        scene.require(False, bar.rule, f"{who.name} {limit}, because of {bar.label}.")


def spend(
    scene: Scene,
    who: Character,
    maneuver: str,
    rule: str,
    actions: int = 1,
    *,
    per_round: int | None = None,
    text: str = "",
    granted: bool = False,
    on_credit: bool = False,
) -> int:
    """Use a Standard maneuver, or with no Actions an Instant or Out-of-Sequence one.

    One that a trait has `granted` ignores whose turn it is, the Action cost and its own limit.
    One `on_credit` has had any lack of Actions waived already.
    """
    state, name = scene.state, who.name
    if maneuver in _BARRED_BY:
        forbid(scene, who, *_BARRED_BY[maneuver])
    if actions and (
        grant := next((g for g in who.effects_of("grant") if g.about == maneuver), None)
    ):
        scene.emit(EffectEnded(name, grant), Rule.TRAITS)
        granted = True
    if granted:
        actions, per_round = 0, None
    counters = _instant_price(state, who, actions)
    if state.started and actions and not counters:
        turn = f"It is {state.turn}'s turn" if state.turn else "It is nobody's turn"
        scene.require(name in state.acting, Rule.TURNS, f"{turn}, not {name}'s.")
        lack = f"That takes {counted(actions, 'Action')}, and {name} has {who.actions} left."
        limit = Rule.MINIONS if who.sheet.minion_of else Rule.ACTIONS
        scene.require(on_credit or who.actions >= actions, limit, lack)
    if who.charges and actions and maneuver not in ("attack", "called-shot", "energy-charge"):
        held = f"{name} is charging, and can only charge, attack, or cancel the charge."
        scene.require(False, Rule.ENERGY_CHARGE, held)
    if per_round:
        limit_per_round(scene, who, maneuver, per_round, rule)
    paid = min(actions, who.actions) if state.started and not counters else 0
    tally = f"extra-{maneuver}" if granted and maneuver not in _ALWAYS_COUNTED else maneuver
    house: tuple[str, ...] = ()
    if state.started and who.sheet.minion_of and maneuver == "attack":
        house = scene.rules.numbers.exceeded(MINION_ATTACKS, who.this_round.get(maneuver, 0) + 1)
    used = scene.emit(ManeuverUsed(name, tally, paid, counters, text=text, house=house), rule)
    _signal(scene, who, maneuver)
    return used


def might_have_an_action(state: Battlefield, who: Character) -> bool:
    """If not, they are sure to be refused every maneuver that takes one."""
    own = not state.started or (who.name in state.acting and who.actions)
    given = who.effects_of("grant") or who.effects_of("step")
    return bool(own or given or _instant_price(state, who, 1))


def _instant_price(state: Battlefield, who: Character, actions: int) -> int:
    """The Adversary Actions that a maneuver costs when no Action can pay for it, or 0."""
    if not (state.started and actions == 1 and adversaries.is_major(who)):
        return 0
    has_an_action = who.name in state.acting and who.actions
    return 0 if has_an_action or who.counters < adversaries.INSTANT else adversaries.INSTANT


def _signal(scene: Scene, who: Character, *words: str) -> None:
    moment = scene.moment if scene.moment.actor else scene.moment._replace(actor=who.name)
    scene.later("maneuver", who, moment.also("maneuver", *words))


def limit_per_round(scene: Scene, who: Character, maneuver: str, most: int, rule: str) -> None:
    if scene.state.started and who.this_round.get(maneuver, 0) >= most:
        times = {1: "once", 2: "twice"}.get(most, f"{most} times")
        scene.require(False, rule, f"{who.name} has used {titled(maneuver)} {times} this round.")


def can_counter(state: Battlefield, who: Character) -> bool:
    return (
        state.started
        and who.active
        # A Minion cannot turn an Action into a Counter Action, unless the ARC has them react.
        and (not who.sheet.minion_of or who.sheet.reactions == "ask")
        and who.counters + who.actions > 0
        and (
            who.this_round.get("counters", 0) < book.of(state).numbers[MOST_COUNTERS]
            or (adversaries.is_major(who) and who.counters > 0)
        )
        and not stats.switched(state, who, "no-maneuvers")
    )


def counter(scene: Scene, who: Character, maneuver: str, rule: str, text: str = "") -> int:
    """Spend a Counter Action; with none left, an Action turns into one."""
    counters = min(1, who.counters) if scene.state.started else 0
    actions = min(1 - counters, who.actions) if scene.state.started else 0
    house = scene.rules.numbers.exceeded(MOST_COUNTERS, who.this_round.get("counters", 0) + 1)
    used = scene.emit(
        ManeuverUsed(who.name, maneuver, actions, counters, text, True, house=house), rule
    )
    _signal(scene, who, maneuver, "counter", *(["defend"] if maneuver in DEFENCES else []))
    return used


def free_counter(scene: Scene, who: Character, maneuver: str, rule: str) -> int:
    """Record a Defend that costs no Counter Action."""
    used = scene.emit(ManeuverUsed(who.name, maneuver), rule)
    _signal(scene, who, maneuver, "counter", "defend")
    return used


def require_counter(scene: Scene, who: Character) -> None:
    possible = not scene.state.started or can_counter(scene.state, who)
    scene.require(possible, Rule.ACTIONS, f"{who.name} has no Counter Action to spend.")

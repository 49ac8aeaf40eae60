"""Core Rules: Actions. In free play nothing is counted."""

from eventsrc.events import ManeuverUsed
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, Sheet
from eventsrc.model.rule import Rule
from eventsrc.names import counted, titled
from eventsrc.rules.core.scene import Scene

MOST_COUNTERS = 6
HELPLESS = 3  # Stacks of Slowed.


def allowance(_: Battlefield, sheet: Sheet) -> tuple[int, int]:
    """The Actions and Counter Actions of a round."""
    return (2, 0) if sheet.minion_of else (3, 1)


def able(scene: Scene, name: str) -> Character:
    """The character, if they are in a state to use a maneuver."""
    who = scene.state.character(name)
    why = "is Defeated" if who.status == "defeated" else "has left the fight"
    scene.require(who.active, Rule.DEFEATED, f"{name} {why}.")
    slowed = f"{name} has {HELPLESS} stacks of Slowed, and can use no maneuver."
    scene.require(who.stacks("slowed") < HELPLESS, Rule.CONDITIONS, slowed)
    return who


def spend(
    scene: Scene,
    who: Character,
    maneuver: str,
    rule: str,
    actions: int = 1,
    *,
    per_round: int | None = None,
    text: str = "",
) -> int:
    """Use a Standard maneuver, or with no Actions an Instant or Out-of-Sequence one."""
    state, name = scene.state, who.name
    if state.started and actions:
        turn = f"It is {state.turn}'s turn" if state.turn else "It is nobody's turn"
        scene.require(name in state.acting, Rule.TURNS, f"{turn}, not {name}'s.")
        lack = f"That takes {counted(actions, 'Action')}, and {name} has {who.actions} left."
        scene.require(
            who.actions >= actions, Rule.MINIONS if who.sheet.minion_of else Rule.ACTIONS, lack
        )
    if who.charges and actions and maneuver not in ("attack", "energy-charge"):
        held = f"{name} is charging, and can only charge, attack, or `charge --cancel`."
        scene.require(False, Rule.ENERGY_CHARGE, held)
    if per_round:
        limit_per_round(scene, who, maneuver, per_round, rule)
    paid = min(actions, who.actions) if state.started else 0
    return scene.emit(ManeuverUsed(name, maneuver, paid, text=text), rule)


def limit_per_round(scene: Scene, who: Character, maneuver: str, most: int, rule: str) -> None:
    if scene.state.started and who.this_round.get(maneuver, 0) >= most:
        times = {1: "once", 2: "twice"}[most]
        scene.require(False, rule, f"{who.name} has used {titled(maneuver)} {times} this round.")


def can_counter(state: Battlefield, who: Character) -> bool:
    return (
        state.started
        and who.active
        # A Minion turns no Action into a Counter Action, unless the ARC has them react.
        and (not who.sheet.minion_of or who.sheet.reactions == "ask")
        and who.counters + who.actions > 0
        and who.this_round.get("counters", 0) < MOST_COUNTERS
        and who.stacks("slowed") < HELPLESS
    )


def counter(scene: Scene, who: Character, maneuver: str, rule: str, text: str = "") -> int:
    """Spend a Counter Action; with none left, an Action turns into one."""
    counters = min(1, who.counters) if scene.state.started else 0
    actions = min(1 - counters, who.actions) if scene.state.started else 0
    return scene.emit(ManeuverUsed(who.name, maneuver, actions, counters, text, True), rule)


def require_counter(scene: Scene, who: Character) -> None:
    possible = not scene.state.started or can_counter(scene.state, who)
    scene.require(possible, Rule.ACTIONS, f"{who.name} has no Counter Action to spend.")

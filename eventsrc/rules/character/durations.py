"""Core Rules: Durations. A timer follows a character's turn, not an Initiative number."""

from collections.abc import Callable

from eventsrc.events import ConditionLost, EffectEnded
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.effects import Until
from eventsrc.model.rule import Rule
from eventsrc.rules.core.scene import Scene


def for_rounds(state: Battlefield, rounds: int) -> Until:
    return Until(state.round + rounds, state.turn or "", "end")


def end_of_this_turn(state: Battlefield) -> Until:
    return for_rounds(state, 0)


def start_of_next_turn(state: Battlefield, who: Character) -> Until:
    if state.started and who.name not in state.acted:
        return Until(state.round, who.name, "start")
    return Until(state.round + 1, who.name, "start")


def end_of_next_turn(state: Battlefield, who: Character) -> Until:
    return start_of_next_turn(state, who)._replace(edge="end")


def expire_at_turn(scene: Scene, edge: str) -> None:
    state = scene.state
    expire(scene, lambda u: u.round <= state.round and u.who in state.acted and u.edge == edge)


def expire_with_the_round(scene: Scene) -> None:
    """This also catches a timer whose turn never came."""
    rule = Rule.DURATIONS if scene.state.started else Rule.FREE_PLAY
    expire(scene, lambda until: until.round <= scene.state.round, rule)


def expire(scene: Scene, due: Callable[[Until], bool], rule: str = Rule.DURATIONS) -> None:
    for who in scene.state.characters.values():
        for name, stacks in list(who.conditions.items()):
            left = tuple(stack for stack in stacks if not (stack.until and due(stack.until)))
            if left != stacks:
                scene.emit(ConditionLost(who.name, name, left), rule)
        for effect in [e for e in who.effects if e.until and due(e.until)]:
            scene.emit(EffectEnded(who.name, effect), rule)

"""Core Rules: Durations. A timer follows a character's turn, not an Initiative number."""

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.effects import Until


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

"""A seat's own characters in full, and the question that is put to one of them."""

from attrs import evolve, frozen

from cli.table.sight import Sight
from eventsrc.model.question import Question
from projections.as_json import Json, state_json


@frozen
class Sheets:
    seen: int  # The last entry of the log.
    characters: dict[str, Json]  # As in `state --json`.
    acting: tuple[str, ...]  # Those of them whose turn it is.
    question: Question | None


def sheets(sight: Sight, seen: int) -> Sheets:
    state, plays = sight.state, sight.seat.plays
    own = {name: it for name, it in state_json(state, seen)["characters"].items() if plays(name)}
    acting = tuple(filter(plays, state.acting))
    return Sheets(seen, sight.secrets.throughout(own), acting, _question(sight))


def _question(sight: Sight) -> Question | None:
    question, secrets = sight.state.question, sight.secrets
    if not (question and sight.seat.plays(question.who)):
        return None
    if question.about in secrets.unnumbered:  # The prompt may give their numbers.
        question = evolve(question, prompt=f"{question.who} is asked to choose.")
    return secrets.throughout(
        evolve(question, about="") if question.about in secrets.hidden else question
    )

"""A seat's own characters in full, and the question that is put to one of them."""

from attrs import evolve, frozen

from cli.table import holding, request_views
from cli.table.known_state import KnownState
from eventsrc.encounter import Encounter
from eventsrc.engine.resolve import character
from eventsrc.model.question import Question
from projections.as_json import Json, character_json
from projections.frames.scenery import Changes, Scenery
from projections.sheet import Row, Section, sections

# Kinds of question whose prompt gives none of the other character's numbers.
_NUMBERLESS = ("defence", "collision", "exploit", "wager")
_FROM_NOWHERE = {"defence": "{} is attacked.", "wager": "{}, wager Ki on the Clash."}
_BRIEFLY = {"Capacity left": "Capacity", "Counter Actions": "Counters"}


@frozen
class Sheets:
    seen: int  # The last entry of the log.
    characters: dict[str, Json]  # As in `state --json`.
    acting: tuple[str, ...]  # Those of them whose turn it is.
    question: Question | None
    pages: dict[str, list[Section]]  # The same characters, laid out to be read.
    purses: dict[str, list[Row]]  # What each has to spend.
    unveiled: Changes  # What the players' map keeps back of them.
    held: bool = False
    takeback: str = ""  # "now" or "ask", if the seat has a step to take back.
    takeback_of: str = ""  # What that is, in words.
    request: request_views.OwnRequest | None = None
    displaced: request_views.Displaced | None = None


def sheets(known: KnownState, seen: int, named: str = "") -> Sheets:
    state, plays, masked = known.state, known.seat.plays, known.secrets.throughout
    cast = [character(named, state)] if named else state.characters
    own = {name: state.characters[name] for name in cast if plays(name)}
    pages = masked({name: sections(known.supposed, who) for name, who in own.items()})
    return Sheets(
        seen,
        masked({name: character_json(state, who) for name, who in own.items()}),
        tuple(filter(plays, state.acting)),
        question_for(known),
        pages,
        {name: _purse(page[0]) for name, page in pages.items()},
        _unveiled(known),
    )


def with_status(found: Sheets, fight: Encounter, known: KnownState) -> Sheets:
    """Add what the seat has asked and can take back. A held seat is shown nobody's turn."""
    name = known.seat.name
    found = evolve(found, request=request_views.own_request(fight, name, known.secrets))
    found = evolve(found, displaced=request_views.displaced(fight, known))
    if holding.is_held(fight, known):
        unveiled = found.unveiled | {"turn": {**(found.unveiled.get("turn") or {}), "acting": []}}
        return evolve(found, held=True, acting=(), unveiled=unveiled)
    how, what = request_views.takeback_offer(fight, known)
    return evolve(found, takeback=how, takeback_of=what)


def _purse(now: Section) -> list[Row]:
    rows = (row for row in now.rows if row.name != "Power Level")
    return [Row(_BRIEFLY.get(it.name, it.name), it.value, pool=it.pool) for it in rows]


def _unveiled(known: KnownState) -> Changes:
    if not known.veiled:
        return {}
    scene = Scenery(known.secrets.never_seen).changes(known.truth, known.secrets)
    return {key: scene[key] for key in ("turn", *(f"c:{name}" for name in known.veiled))}


def question_for(known: KnownState) -> Question | None:
    question, secrets = known.state.question, known.secrets
    if not (question and known.seat.plays(question.who)):
        return None
    if question.about in secrets.hidden:
        prompt = _FROM_NOWHERE.get(question.kind, "{} is asked to choose.").format(question.who)
        question = evolve(question, about="", prompt=prompt)
    elif question.about in secrets.unnumbered and question.kind not in _NUMBERLESS:
        question = evolve(question, prompt=f"{question.who} is asked to choose.")
    return secrets.throughout(question)

"""What a character can do now. Each candidate is tried on the rules, so none is repeated here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any, Literal, NamedTuple, get_args, get_origin

from attrs import NOTHING, fields, frozen

from cli.table.seats import Seat
from cli.table.sight import Sight
from eventsrc import commands as c
from eventsrc import events as e
from eventsrc.commands.base import DECLARED, Names
from eventsrc.encounter import Encounter
from eventsrc.engine.resolve import character, names_of
from eventsrc.errors import Malformed, Refused
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.question import Question
from eventsrc.model.tags import TAGS
from eventsrc.names import counted, listed, titled
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import surroundings

Need = Literal["", "target", "square", "faces", "distance", "text"]
_TITLES = {
    "direct-hit": "Take a Direct Hit",
    "none": "Do nothing",
    "move": "Move aside",
    "clash": "Might Clash",
    "ahead": "Slide ahead",
    "slide": "Steer",
}


class Cost(NamedTuple):
    actions: int = 0
    counters: int = 0
    ki: int = 0

    def __str__(self) -> str:
        parts = (
            self.actions and counted(self.actions, "Action"),
            self.counters and counted(self.counters, "Counter Action"),
            self.ki and f"{self.ki} Ki",
        )
        return listed(part for part in parts if part)


@frozen
class Option:
    who: str
    title: str
    command: c.Command  # What it `needs` stands in it, in capitals.
    needs: Need
    cost: Cost


class _Candidate(NamedTuple):
    title: str
    make: Callable[[str], c.Command]  # From the word that it needs.
    needs: Need = ""


def options(fight: Encounter, sight: Sight, named: str = "") -> list[Option]:
    """The answers to an open question, or else what the seat's characters can do."""
    seat, state, attempt = sight.seat, sight.state, fight.trials(sight.supposed)
    found = []
    for who in _choosers(seat, state, named):
        for title, make, needs in _candidates(state, who):
            with suppress(Refused, Malformed):
                # A roll's faces cannot be tried without knowing its dice, and cost nothing.
                events = [] if needs == "faces" else attempt(make(_sample(state, who, needs)))
                cost = _cost(who.name, events)
                found.append(Option(who.name, title, make(needs.upper()), needs, cost))
    return found


def _choosers(seat: Seat, state: Battlefield, named: str) -> list[Character]:
    names: Iterable[str] = state.acting if seat.is_arc else sorted(seat.characters)
    if named:
        names = [character(named, state)]
    if state.question:
        names = [state.question.who] if not named or state.question.who in names else []
    return [state.characters[n] for n in names if n in state.characters and seat.plays(n)]


def _candidates(state: Battlefield, who: Character) -> Iterator[_Candidate]:
    if state.question:
        yield from _answers(state.question, grid=state.settings.grid)
        return
    yield from _moves(state, who.name)
    yield from _attacks(who)
    for form in who.sheet.forms:
        yield _fixed(f"Transform: {form.name}", c.Transform(who.name, form.name))
    for weather in surroundings.weather_over(state, who):
        yield _fixed(f"Resist: {titled(weather.name)}", c.Resist(who.name, weather.name))
    for kind, declared in DECLARED.items():
        if (
            declared.players
            and "who" in declared.players
            and kind not in (c.Move, c.Attack, c.Answer)
        ):
            yield from _plain(kind, who.name)
    yield _fixed("Cancel the charge", c.Charge(who.name, cancel=True))
    yield _Candidate("Something else", lambda text: c.Do(who.name, text), "text")
    if who.name in state.acting:
        yield _fixed("End the turn", c.Next())


def _fixed(title: str, command: c.Command) -> _Candidate:
    return _Candidate(title, lambda _: command)


def _answers(question: Question, *, grid: bool) -> Iterator[_Candidate]:
    if question.kind == "roll":
        yield _Candidate("Faces", c.Answer, "faces")
        return
    for option in question.options:
        yield _answer(option, "square" if grid and option in ("move", "slide", "bounce") else "")


def _answer(option: str, needs: Need) -> _Candidate:
    return _Candidate(
        _TITLES.get(option, titled(option)), lambda word: c.Answer(option, word), needs
    )


def _moves(state: Battlefield, name: str) -> Iterator[_Candidate]:
    if state.settings.grid:
        yield _Candidate("Move", lambda to: c.Move(name, to), "square")
        yield _Candidate("Boost", lambda to: c.Move(name, to, boost=True), "square")
    else:
        yield _Candidate("Move", lambda to: c.Move(name, to), "target")
        yield _Candidate("Boost", lambda to: c.Move(name, to, boost=True), "target")
    yield _fixed("Fly up", c.Move(name, up=1))
    yield _fixed("Fly down", c.Move(name, down=1))
    yield _fixed("Soar", c.Soar(name, 1))


def _attacks(who: Character) -> Iterator[_Candidate]:
    def attack(title: str, **how: Any) -> _Candidate:
        return _Candidate(title, lambda target: c.Attack(who.name, (target,), **how), "target")

    yield attack("Attack")
    yield attack("Energy attack", foundation="energy")
    if who.sheet.magic_score:
        yield attack("Magic attack", foundation="magic")
    yield from (attack(technique.name, use=technique.name) for technique in who.sheet.techniques)


def _plain(kind: Callable[..., c.Command], name: str) -> Iterator[_Candidate]:
    """Any maneuver that takes nothing more, or a target, or one of a few words."""
    assert isinstance(kind, type)
    title = titled(TAGS[kind])
    match [field for field in fields(kind) if field.default is NOTHING and field.name != "who"]:
        case []:
            yield _fixed(title, kind(name))
        case [field] if names_of(field.type) in (Names.CHARACTER, Names.BODY):
            yield _Candidate(title, lambda target: kind(name, target), "target")
        case [field] if get_origin(field.type) is Literal:
            yield from (
                _fixed(f"{title}: {titled(w)}", kind(name, w)) for w in get_args(field.type)
            )


def _sample(state: Battlefield, who: Character, needs: Need) -> str:
    """The likeliest word to be allowed: if it is not, no other would be."""
    if needs == "target":
        others = [other for other in state.standing() if not who.is_ally(other)]
        nearest = min(others, key=lambda it: occupancy.distance(state, who, it) or 0, default=who)
        return nearest.name
    if needs == "square" and who.at:
        squares = occupancy.rings(who.at, state.bounds)
        taken = occupancy.filled(state, range(who.verticality, who.verticality + 1), who.name)
        for square in squares:
            body = occupancy.footprint(square, who.size)
            fits = all(state.bounds.holds(it) and it not in taken for it in body.squares())
            if fits and square != who.at:
                return f"@{square.x},{square.y}"
    return needs


def _cost(name: str, events: list[e.Event]) -> Cost:
    """What is paid before anything is rolled."""
    paid = list(takewhile(lambda event: not isinstance(event, e.Rolled | e.TurnEnded), events))
    used = [event for event in paid if isinstance(event, e.ManeuverUsed) and event.who == name]
    ki = sum(event.amount for event in paid if isinstance(event, e.KiSpent) and event.who == name)
    return Cost(sum(it.actions for it in used), sum(it.counters for it in used), ki)

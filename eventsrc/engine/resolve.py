"""Expand the names in a command, so that the stored command never becomes ambiguous."""

import typing
from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

from attrs import evolve, fields

from eventsrc import names
from eventsrc.commands import AddCharacters, Answer, Command, Start
from eventsrc.commands.base import Names
from eventsrc.commands.extras import CHOICES, Bonus, Call, Extras, Faces, Reply, Reroll
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import ARC, PURPOSES
from eventsrc.model.question import OPTIONS, REACTIONS
from eventsrc.model.rule import Rule
from eventsrc.model.squares import Square, compass_point
from eventsrc.worded import Worded

_OfRoll = TypeVar("_OfRoll", Faces, Reroll, Bonus)


def resolved(command: Command, state: Battlefield) -> Command:
    if isinstance(command, Answer):
        return _answer(command, state)
    if isinstance(command, AddCharacters):
        from eventsrc.engine.numbering import numbered_on  # Imported late, as few need it.

        command = evolve(command, recruits=numbered_on(command.recruits, state))
    if isinstance(command, Start):
        totals = [t._replace(stat=character(t.stat, state)) for t in command.initiative]
        command = evolve(command, initiative=tuple(totals))
    changes: dict[str, Any] = {}
    for field, kind in naming_fields(command):
        if isinstance(value := getattr(command, field), tuple):
            changes[field] = tuple(_RESOLVERS[kind](word, state) for word in value)
        elif value or kind is Names.ACTOR:
            changes[field] = _RESOLVERS[kind](value, state)
    return changed(command, changes)


def changed(command: Command, changes: dict[str, Any]) -> Command:
    """Apply `changes`, skipping the copy in the usual case that nothing differs."""
    same = all(getattr(command, field) == value for field, value in changes.items())
    return command if same else evolve(command, **changes)


def naming_fields(command: Command) -> tuple[tuple[str, Names], ...]:
    kind: Any = type(command)
    return _naming_fields(kind)


@cache
def _naming_fields(kind: Any) -> tuple[tuple[str, Names], ...]:
    return tuple((it.name, named) for it in fields(kind) if (named := names_of(it.type)))


def names_of(annotation: Any) -> Names | None:
    """What a field of this type names, if anything."""
    if typing.get_origin(annotation) is tuple:
        annotation = typing.get_args(annotation)[0]
    marks = getattr(annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Names)), None)


def character(word: str, state: Battlefield) -> str:
    return names.resolve(word, state.characters, "character")


def body(word: str, state: Battlefield) -> str:
    known, carried = [*state.characters, *state.features], state.carried()
    if not names.candidates(word, known) and (lifted := names.candidates(word, carried)):
        bearer = carried[lifted[0]].name
        raise Refused(
            f"{bearer} is carrying {lifted[0]}.",
            way_out=WayOut("First", f"put-down {names.quoted(bearer)}", "Put it down"),
            rule=Rule.TERRAIN_LIFT,
        )
    return names.resolve(word, known, "character or Feature")


def _character_first(word: str, state: Battlefield) -> str:
    whole = names.folded(word) in map(names.folded, state.features)
    fits = not whole and names.candidates(word, state.characters)
    return character(word, state) if fits else body(word, state)


def _actor(word: str, state: Battlefield) -> str:
    if word:
        return character(word, state)
    acting = [name for name in state.acting if name in state.characters]
    if len(acting) != 1:
        why = f"{names.listed(acting)} share this turn" if acting else "it is nobody's turn"
        raise Malformed(f"Say who: {why}.")
    return acting[0]


def _group(word: str, state: Battlefield) -> str:
    wholes = [name.rpartition("/")[0] for name in state.features if "/" in name]
    known = [*state.characters, *state.features]
    if word not in known and len(whole := names.candidates(word, wholes)) == 1:
        rivals = [n for n in names.candidates(word, known) if n.rpartition("/")[0] != whole[0]]
        if not rivals or names.folded(word) == names.folded(whole[0]):
            return whole[0]
    return body(word, state)


def _place(word: str, state: Battlefield) -> str:
    """Resolve a Square, or else a name. A character named C18 is written @C18."""
    if square := Square.named(word):
        alike = [n for n in (*state.characters, *state.features) if n.lower() == word.lower()]
        if not alike:
            return str(square)
        if state.settings.grid and state.bounds.holds(square):
            raise Malformed(
                f"{word} is both a name and a Square. Write @{alike[0]} for the one, "
                f"or @{square.x},{square.y} for the other."
            )
    name = body(word.removeprefix("@"), state)
    return f"@{name}" if Square.named(name) or name.startswith("@") else name


def _direction(word: str, state: Battlefield) -> str:
    if point := compass_point(word):
        return point
    if word.lower() in ("away", "up", "down"):
        return word.lower()
    words = ["away", "north", "east", "south", "west", *state.characters, *state.features]
    if not Square.named(word) and not names.candidates(word.removeprefix("@"), words[5:]):
        raise names.unknown(word, words, "direction, Square or name")
    return _place(word, state)


_RESOLVERS = {
    Names.ACTOR: _actor,
    Names.CHARACTER: character,
    Names.BODY: body,
    Names.CHARACTER_FIRST: _character_first,
    Names.GROUP: _group,
    Names.PLACE: _place,
    Names.DIRECTION: _direction,
}


def _answer(answer: Answer, state: Battlefield) -> Answer:
    question = state.question
    if question is None:
        raise Refused(
            Worded(
                "No question is open. To answer one ahead, add --answer to its command.",
                plain="No question is open.",
            )
        )
    if answer.who and character(answer.who, state) != question.who:
        raise Refused(f"{question.who} is the one asked, not {answer.who}.", rule=Rule.QUESTION)
    if answer.topic not in ("", question.topic):
        asked = f"{question.who} is asked about {question.topic}, not {answer.topic}."
        raise Refused(asked, rule=Rule.QUESTION)
    option = names.spelled(answer.option, OPTIONS[question.kind], "answer")
    return evolve(answer, option=option, who=question.who, topic=question.topic)


def extras(given: Extras, characters: Collection[str]) -> Extras:
    """Resolve the names, kinds of roll and answers in a command's extras."""

    def roller(word: str) -> str:
        return names.resolve(word, [*characters, ARC], "roller")

    def of_roll(it: _OfRoll) -> _OfRoll:
        purpose = names.spelled(it.purpose, PURPOSES, "kind of roll")
        return it._replace(who=roller(it.who), purpose=purpose)

    def reply(it: Reply) -> Reply:
        option = names.spelled(it.option, CHOICES, "answer")
        if option in REACTIONS and not it.who:
            raise Malformed(
                Worded(
                    f"Say whose reaction that is, like --answer Endive={option}.",
                    plain="Say whose reaction that is.",
                )
            )
        who = it.who and names.resolve(it.who, [*characters, ARC], "character")
        return Reply(who, option, it.argument)

    if given.rerolls and not given.why.strip():
        raise Malformed(
            Worded("A reroll needs a reason. Add --why TEXT.", plain="A reroll needs a reason.")
        )
    return Extras(
        given.why,
        given.force,
        tuple(map(reply, given.answers)),
        tuple(map(of_roll, given.rolls)),
        tuple(map(of_roll, given.rerolls)),
        tuple(map(of_roll, given.bonuses)),
        tuple(
            Call(names.resolve(it.who, characters, "character"), it.trait) for it in given.traits
        ),
    )

"""The answers that an amended command had in its earlier versions.

A new version may stop at a question of its own, before it reaches those that were answered. Its
branch cannot hold their answers yet, so they are read from the versions that it replaced.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from eventsrc.commands import Answer, Command
from eventsrc.commands.extras import Extras
from eventsrc.events import Event, QuestionAsked, Rolled
from eventsrc.events.stand_ins import stand_ins
from eventsrc.log.entries import Remark, Step
from eventsrc.log.timeline import Timeline
from eventsrc.model.dice import BegunRoll
from eventsrc.model.question import Question

Part = tuple[Command, Sequence[Event]]  # A command or an answer, with the events that it added.


class Earlier(NamedTuple):
    """An answer to give again. `step` is the one that gave it, and names its author."""

    answer: Answer
    extras: Extras
    line: str
    step: Step


class _Occasion(NamedTuple):
    """One choice or one roll. A roll takes several answers if it is a critical."""

    answers: list[int]  # The answers' indexes among the parts.
    rolled: Rolled | None = None
    place: int = 0  # The index of the part that holds `rolled`.


def versions(timeline: Timeline, unit: Sequence[Step]) -> Iterator[Sequence[Step]]:
    """Yield a command with its answers, and then each version that it replaced, newest first."""
    while unit:
        yield unit
        first = unit[0]
        if not 0 < first.copy_of < first.number:
            return
        since = timeline.back_from(timeline.entry(first.amendment).head)
        unit = _unit_from(first.copy_of, since)


def for_open_question(
    timeline: Timeline, unit: Sequence[Step], roll: BegunRoll, now: Sequence[Part] = ()
) -> list[Earlier]:
    """The ways to repeat what was answered to the question at which `now` stops, best first.

    `now` is a new version of `unit` that is not stored yet. Without it, `unit` is the one asking.
    If it asks for dice, `roll` is the one that they are for.
    """
    now = now or _parts(unit)
    last = now[-1][1][-1] if now[-1][1] else None
    if not isinstance(last, QuestionAsked):
        return []
    asked = last.question
    *done, current = _occasions(now, asked, roll.source)
    newer: Sequence[Step] = ()
    for version in versions(timeline, unit):
        if newer and _is_discarded(timeline, asked, version, newer):
            break
        for occasion in _occasions(_parts(version), asked, roll.source)[len(done) :][:1]:
            if found := [*_repeats(version, occasion, asked, roll, len(current.answers))]:
                return found
        newer = version
    return []


def is_repeated(timeline: Timeline, step: Step) -> bool:
    """Whether this answer only repeats an earlier one, so that it goes with the step before it."""
    if step.amendment or not isinstance(step.command, Answer):
        return False
    if step.number != step.parent + 1:  # After an undo or a rewind, somebody typed it again.
        return False
    unit = timeline.unit(step.parent)
    if not unit[0].copy_of:
        return False
    rolled = next((it for it in step.events if isinstance(it, Rolled)), None)
    modifier = sum(term.amount for term in rolled.terms) if rolled else 0
    earlier = for_open_question(timeline, unit, BegunRoll(source_of(step), lambda *_: modifier))
    return any(it.answer == step.command for it in earlier)


def gives_faces(step: Step) -> bool:
    return isinstance(step.command, Answer) and step.command.topic.startswith("roll:")


def source_of(step: Step) -> str:
    """The source of the roll that this answer gave faces for, if it has dice of its own."""
    return _source_in(step.events) if gives_faces(step) else ""


def _source_in(events: Sequence[Event]) -> str:
    """Faces either complete their roll, or are followed by the question for the rest of it."""
    for event in events:
        if isinstance(event, Rolled):
            return event.key.source
        if isinstance(event, QuestionAsked):
            return event.source
    return ""


def typed_rolls(timeline: Timeline, unit: Sequence[Step]) -> set[tuple[str, str]]:
    """The roller and purpose of each roll that the table has made in any version."""
    steps = [step for version in versions(timeline, unit) for step in version]
    return {
        (it.key.roller, it.key.purpose)
        for step in steps
        for it in step.events
        if isinstance(it, Rolled) and any(die.origin == "table" for die in it.dice)
    } | {
        (step.command.who, step.command.topic.removeprefix("roll:"))
        for step in steps
        if isinstance(step.command, Answer) and step.command.topic.startswith("roll:")
    }


def _unit_from(number: int, newest_first: Iterable[Step]) -> list[Step]:
    later = [*takewhile(lambda it: it.number >= number, newest_first)][::-1]
    return [*later[:1], *takewhile(lambda it: isinstance(it.command, Answer), later[1:])]


def _parts(unit: Iterable[Step]) -> list[Part]:
    return [(step.command, step.events) for step in unit]


def _occasions(parts: Sequence[Part], asked: Question, source: str) -> list[_Occasion]:
    """Each time that this question came up or this roll was made. The last is unfinished."""
    found = [_Occasion([])]
    for place, (command, events) in enumerate(parts):
        if isinstance(command, Answer) and (command.who, command.topic) == (asked.who, asked.topic):
            found[-1].answers.append(place)
            if asked.kind != "roll":
                found.append(_Occasion([]))
        for it in events if asked.kind == "roll" else ():
            if isinstance(it, Rolled) and it.key[1:3] == (asked.who, asked.about):
                found[-1:] = [_Occasion(found[-1].answers, it, place), _Occasion([])]
    if asked.kind != "roll":
        return found
    record = [event for _, events in parts for event in events]
    sources = stand_ins(source, (asked.who, asked.about), record)
    *whole, last = found
    if last.answers and _source_in(parts[last.answers[0]][1]) not in sources:
        last = _Occasion([])
    return [*(it for it in whole if it.rolled and it.rolled.key.source in sources), last]


def _repeats(
    version: Sequence[Step], occasion: _Occasion, asked: Question, roll: BegunRoll, given: int
) -> Iterator[Earlier]:
    """`given` counts the answers that the new version already has for this occasion."""
    rolled = occasion.rolled
    if rolled and not given and not all(die.sides for die in rolled.dice):
        # The table gave only a total. Keep the sum of its dice, and add the new modifiers.
        step = version[occasion.answers[0] if occasion.answers else occasion.place]
        thrown = rolled.total - sum(term.amount for term in rolled.terms)
        extras = evolve(step.extras, late=()) if occasion.answers else Extras()
        total = str(max(0, thrown + roll.modifier_at(rolled.natural, extras.bonuses)))
        total += f" natural {rolled.natural}" if rolled.natural else ""
        answer = Answer("total", total, who=asked.who, topic=asked.topic)
        yield Earlier(answer, extras, f"answer total {total}", step)
        return
    yield from _as_given(version, occasion, asked, given)


def _as_given(
    version: Sequence[Step], occasion: _Occasion, asked: Question, given: int
) -> Iterator[Earlier]:
    for place in occasion.answers[given:][:1]:
        step = version[place]
        assert isinstance(step.command, Answer)
        yield Earlier(step.command, evolve(step.extras, late=()), step.line, step)
    if given or not occasion.rolled:
        return
    # The faces may have come with a command, or the roll may now take fewer dice.
    thrown = [die for die in occasion.rolled.dice if die.origin == "table" and die.sides]
    fitting = []
    left = thrown[:]
    for sides in asked.dice:
        if not (die := next((it for it in left if it.sides == sides), None)):
            break
        left.remove(die)
        fitting.append(die)
    for dice in filter(None, (thrown, fitting)):
        faces = " ".join(str(die.face) for die in dice)
        answer = Answer("faces", faces, who=asked.who, topic=asked.topic)
        yield Earlier(answer, Extras(), f"answer {faces}", version[occasion.place])


def _is_discarded(
    timeline: Timeline, asked: Question, older: Sequence[Step], newer: Sequence[Step]
) -> bool:
    """Whether the ARC's amendment dropped such an answer, or called for the roll anew."""
    remark = timeline.entry(newer[0].amendment)
    assert isinstance(remark, Remark)
    dropped = (it.command for it in older if remark.how == "drop" and it.number == remark.about)
    was, now = ({roll for it in unit for roll in it.extras.rerolls} for unit in (older, newer))
    return (asked.who, asked.about) in now - was or any(
        isinstance(it, Answer) and (it.who, it.topic) == (asked.who, asked.topic) for it in dropped
    )

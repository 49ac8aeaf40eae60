"""A scene as a few lines of story, marking those that differ without the trait."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import attrs
from attrs import frozen

from cli.trials.scratch_fight import Steps
from eventsrc import events as e
from eventsrc.model.character import Sheet
from eventsrc.model.terms import Term
from projections.narration.lines import phrase_of, working_of
from projections.narration.phrase import Phrase

_BOOKKEEPING = (e.TraitUsed, e.EffectBegan, e.EffectEnded)
_MOST_LINES = 14


@frozen
class StoryLine:
    text: str
    own: bool = False  # The trait did it, or changed it.
    without: str = ""  # What it would have said without the trait.
    working: str = ""


def results(steps: Steps) -> list[object]:
    """What came of a scene, without the events that only announce or remember a trait."""
    return [_result(it) for step in steps for it in step if not isinstance(it, _BOOKKEEPING)]


def _result(event: e.Event | str) -> object:
    if isinstance(event, str):
        return event
    if isinstance(event, e.Rolled):
        return event.key.roller, event.key.purpose, event.total
    values = (getattr(event, it.name) for it in attrs.fields(type(event)) if it.name != "cause")
    # A scene that hands out gear records the whole sheet, which holds the row that is on trial.
    values = (it.gear if isinstance(it, Sheet) else it for it in values)
    return type(event), *(sum(t.amount for t in it) if _is_a_sum(it) else it for it in values)


def _is_a_sum(value: object) -> bool:
    return isinstance(value, tuple) and all(isinstance(it, Term) for it in value)


def is_use(event: e.Event | str, who: str, name: str) -> bool:
    return isinstance(event, e.TraitUsed) and (event.who, event.trait) == (who, name)


def setting(steps: Steps) -> list[str]:
    """The first line of each step that arranged the scene."""
    told = ([it for it in map(phrase_of, _events(step)) if not it.minor] for step in steps)
    return list(dict.fromkeys(lines[0].text for lines in told if lines))[-4:]


def story(steps: Steps, without: Steps, who: str, name: str) -> list[StoryLine]:
    """Tell the steps in which the trait acts or makes a difference."""
    told: list[StoryLine] = []
    for number, step in enumerate(steps):
        other = without[number] if number < len(without) else ()
        lines = list(_lines(step, other, who, name))
        if any(it.own for it in lines):
            told += lines
    first = next((n for n, it in enumerate(told) if it.own), 0)
    return told[max(0, first - 4) :][:_MOST_LINES]


def _phrase(event: e.Event) -> Phrase:
    """Narrate every roll alike, whether the scene chose its faces or they were assumed."""
    if isinstance(event, e.Rolled):
        event = attrs.evolve(event, dice=tuple(it._replace(origin="engine") for it in event.dice))
    return phrase_of(event)


def _events(step: Sequence[e.Event | str]) -> list[e.Event]:
    return [it for it in step if not isinstance(it, str)]


def _lines(
    step: Sequence[e.Event | str], other: Sequence[e.Event | str], who: str, name: str
) -> Iterator[StoryLine]:
    events, others = _events(step), _events(other)
    if refused := [it for it in step if isinstance(it, str)]:
        if others:
            yield StoryLine(f"Not allowed: {refused[0]}", True, _phrase(others[0]).text)
        return
    instead = next((f"Not allowed: {it}" for it in other if isinstance(it, str)), "")
    caused: set[int] = set()
    for index, event in enumerate(events):
        if is_use(event, who, name) or event.cause in caused:
            caused.add(index)
    rest = [n for n in range(len(events)) if n not in caused]
    matcher = SequenceMatcher(
        None, [_kind(events[n]) for n in rest], list(map(_kind, others)), autojunk=False
    )
    twins = {
        rest[ours + n]: others[theirs + n]
        for ours, theirs, size in matcher.get_matching_blocks()
        for n in range(size)
    }
    for index, event in enumerate(events):
        phrase, twin = _phrase(event), twins.get(index)
        changed = twin is not None and _result(twin) != _result(event)
        own = index in caused or changed or (twin is None and not isinstance(event, _BOOKKEEPING))
        if not phrase.minor or (own and isinstance(event, e.Rolled)):
            was = _phrase(twin).text if twin and changed else instead
            yield StoryLine(
                phrase.text, own, was if was != phrase.text else "", working_of(phrase) * own
            )
            instead = ""


def _kind(event: e.Event) -> object:
    """Return the key that pairs an event with its counterpart in the run without the trait."""
    if isinstance(event, e.Rolled):
        return event.key.roller, event.key.purpose
    return e.Hit if isinstance(event, e.Missed) else type(event)

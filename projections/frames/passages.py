"""A fight as passages of text to search. They quote only frames, so they keep the same secrets."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsrc import names
from eventsrc.encounter import Encounter
from eventsrc.model.standing import Version
from projections.frames.camera import story
from projections.frames.remarks import Notes
from projections.frames.secrets import Secrets, lasting
from projections.frames.standing import standing_rulings

STORY, STANDING = "story", "standing"
# Phones curl the quotes that a keyboard types straight.
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Passage(NamedTuple):
    step: int  # As shown, so an amendment does not change it.
    kind: str  # STORY, or the kind of a remark.
    text: str


def passages(log: Encounter, *, arc: bool, alone: bool = False) -> list[Passage]:
    """The story in play and then the remarks, each from the oldest, without repeats in a step.

    Every fight has a copy of its campaign's standing rulings, so it tells them only if `alone`.
    """
    head, found = log.head, list[Passage]()
    secrets = None if arc else lasting(log, head)
    # A campaign's story mentions the bench and prepared fights, so it is ARC-only.
    if arc or not log.is_campaign:
        found += (*_story(log, head, secrets), *_remarks(log, head, secrets))
    if alone:
        told = standing_texts(log, arc=arc)
        found += (Passage(step_of(log, it), STANDING, text) for it, text in told)
    return list(dict.fromkeys(found))


def searchable(text: str) -> str:
    """Text as a search compares it: without case, accents, curled quotes or runs of spaces."""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(names.unaccented(text).translate(_STRAIGHT).lower().split())


def _story(fight: Encounter, head: int, secrets: Secrets | None) -> Iterator[Passage]:
    for frame in story(fight, head, secrets):
        yield from (Passage(frame.number, STORY, beat.text) for beat in frame.beats)
        if frame.order and frame.order.why:
            yield Passage(frame.number, STORY, f"Why: {frame.order.why}")


def _remarks(fight: Encounter, head: int, secrets: Secrets | None) -> Iterator[Passage]:
    for note in Notes(secrets).up_to(fight, head):
        yield Passage(note.about, note.kind, f"{note.heading} ({note.author}): {note.text}")


def standing_texts(log: Encounter, *, arc: bool) -> list[tuple[Version, str]]:
    """From the oldest. One that settled a dispute is left out, as it is found with the dispute."""
    versions, found = log.standing(), []
    for ruling in standing_rulings(log, None if arc or not versions else lasting(log, log.head)):
        of_rule = (it for it in versions if it.rule == ruling.rule)
        for version, it in zip(of_rule, reversed(ruling.history), strict=True):
            if it.text and not it.step:
                fate = "Standing" if it.text == ruling.text else "Former"
                heading = f"{'Withdrawn' if it.withdrawn else fate} ruling on {ruling.rule}"
                found.append((version, f"{heading} ({it.author}): {it.text}"))
    return sorted(found, key=lambda it: it[0].time)


def step_of(log: Encounter, version: Version) -> int:
    """The step that play had reached when this version was made in the log, or copied to it."""
    heads = (it.head for it in log.remarks() if it.standing and it.standing.id == version.id)
    return log.step(next(heads, 1)).first_number

"""The side branches of a fight, each named by what happened in it.

A name quotes only frames, so it reveals no more than they do.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from textwrap import shorten
from typing import NamedTuple

from eventsrc import progress
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from projections.frames.beats import Beat
from projections.frames.camera import Camera, Frame
from projections.frames.captions import caption
from projections.history.branches import continuations

_STEPS_READ = 60  # A long line is named by how it begins.
_LONGEST_PART = 70
_COSTS = frozenset({"KiSpent", "ManeuverUsed", "Rolled", "ActionsChanged", "OrderSet"})
_CLOCK = frozenset({"TurnStarted", "RoundStarted"})
_RESULTS = {
    "Defeated": 6,
    "DuelEnded": 5,
    "LifeLost": 3,
    "Missed": 2,
    "FeatureDestroyed": 1,
}
_FORM = 4


class Variation(NamedTuple):
    fork: int  # The step that it follows, in play or on another variation.
    first: int
    tip: int
    steps: int
    name: str


def of_frames(frames: Mapping[int, Frame], head: int) -> list[Variation]:
    parents = {entry: frame.parent for entry, frame in frames.items()}
    numbers = {entry: frame.number for entry, frame in frames.items()}
    return _variations(parents, numbers, [head], frames.__getitem__)


def of_fight(fight: Encounter, head: int) -> list[Variation]:
    """For the ARC. It makes only the frames that the names need."""
    parents, numbers, camera = {}, {}, Camera(None)
    for step in fight.entries():
        if isinstance(step, Step):
            parents[step.number], numbers[step.number] = step.parent, step.first_number
    return _variations(
        parents, numbers, [head, fight.head], lambda it: camera.shoot(fight, fight.step(it))
    )


def _variations(
    parents: Mapping[int, int],
    numbers: Mapping[int, int],
    heads: Sequence[int],
    frame: Callable[[int], Frame],
) -> list[Variation]:
    onward = continuations(parents, heads)
    starts = sorted(entry for entry, parent in parents.items() if onward.get(parent) != entry)

    def line_from(entry: int, most: int) -> Iterator[int]:
        while entry and most:
            yield entry
            entry, most = onward.get(entry, 0), most - 1

    found = []
    for first in progress.counted(starts, len(starts), progress.READING):
        own = list(line_from(first, len(parents)))
        read = {numbers[it] for it in own[:_STEPS_READ]}
        rivals = line_from(onward.get(parents[first], 0), 2 * _STEPS_READ)
        twins = [frame(it) for it in rivals if numbers[it] in read]
        name = name_of([frame(it) for it in own[:_STEPS_READ]], twins)
        found.append(Variation(parents[first], first, own[-1], len(own), name))
    return found


def name_of(line: Sequence[Frame], twins: Sequence[Frame] = ()) -> str:
    """Name a branch by its first action and the most important thing that followed.

    `twins` are an amendment's versions of the same steps on the other branch. What both share would
    not tell them apart, so it is left out.
    """
    shared = {(it.number, beat.text) for it in twins for beat in it.beats}
    own = ([beat for beat in it.beats if (it.number, beat.text) not in shared] for it in line)
    # After the first step that differs, most differences only follow from that one.
    beats = next(filter(None, own), []) if twins else [beat for it in own for beat in it]
    summary = _summary([it for it in beats if not it.minor] or beats, line)
    if not twins:
        return summary or "Nothing changed"
    when = "Before an amendment" if line[0].entry < twins[0].entry else "As amended"
    return f"{when}: {summary}" if summary else when


def _summary(beats: Sequence[Beat], line: Sequence[Frame]) -> str:
    if not beats:
        return ""
    first = min(beats, key=lambda it: (it.kind in _CLOCK, it.kind in _COSTS))
    result = max(beats, key=_weight)
    if result is first or not _weight(result)[0]:
        return _words(first)
    early, late = (it for it in beats if it is first or it is result)
    start, end = (_step_of(it, line) for it in (early, late))
    if all(it.answers for it in line[start + 1 : end + 1]):
        return f"{_words(early)} … {_words(late)}"
    # Give a loss from another action its own cause, or it would seem to come from the first.
    if late.kind == "LifeLost":
        late = late._replace(text=caption(line[end].beats).text)
    return f"{_words(early)}; later, {_words(late)}"


def _step_of(beat: Beat, line: Sequence[Frame]) -> int:
    return next(n for n, frame in enumerate(line) if any(it is beat for it in frame.beats))


def _weight(beat: Beat) -> tuple[int, int]:
    weight = _FORM if beat.cue[:1] == ("form",) else _RESULTS.get(beat.kind, 0)
    return weight, beat.amount or 0


def _words(beat: Beat) -> str:
    if beat.cue[:1] == ("form",):  # Its line lists every bonus of the form.
        return f"{beat.who} transforms"
    return shorten(beat.text.removesuffix("."), _LONGEST_PART, placeholder="…")

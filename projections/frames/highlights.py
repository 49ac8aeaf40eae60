"""A fight's turning points. They are picked from frames, so the players' rest on no secret."""

from collections import Counter
from typing import NamedTuple

from projections.frames.beats import Beat
from projections.frames.camera import Frame

MOST = 8
_SENTENCES = 3
# By the kind of event: the title, and what it weighs against the others.
_TURNING = {
    "DuelBegan": ("Duel", 10),
    "DuelEnded": ("Duel", 10),
    "Defeated": ("Defeat", 9),
    "ThresholdCrossed": ("Health Threshold", 4),
    "FeatureDestroyed": ("Destruction", 2),
}
_FORM, _BIGGEST, _LONGEST = 8, 7, 6
_HEAVY = 0.6  # A hit of less than this share of the biggest is no reason in itself.


class Highlight(NamedTuple):
    entries: tuple[int, ...]  # A command and its answers.
    title: str
    text: str


class Hit(NamedTuple):
    """All that one character is seen to lose to one attack or push."""

    amount: int
    who: str
    by: str


class _Reason(NamedTuple):
    weight: float
    title: str
    text: str


class _Action(NamedTuple):
    entries: tuple[int, ...]
    reasons: list[_Reason]
    hit: Hit | None
    collisions: list[str]


def hits(beats: list[Beat]) -> list[Hit]:
    struck = any(beat.kind in ("Hit", "Collided", "DuelEnded") for beat in beats)
    lost = Counter[tuple[str, str]]()
    for beat in beats if struck else ():
        if beat.kind == "LifeLost" and beat.amount:
            lost[beat.who, beat.by] += beat.amount
    return [Hit(amount, who, by) for (who, by), amount in lost.most_common()]


class Picker:
    """Is shown one frame of a timeline after another."""

    def __init__(self) -> None:
        self._seen: dict[int, _Action] = {}  # By the first entry.
        self._action: list[Frame] = []

    def see(self, frame: Frame) -> None:
        action = self._action = [*self._action, frame] if frame.answers else [frame]
        beats = [beat for it in action if it.parent for beat in it.beats]
        reasons = [reason for beat in beats if (reason := _reason(beat))]
        collisions = [beat.text for beat in beats if beat.kind == "Collided"]
        hit = next(iter(hits(beats)), None)
        if reasons or hit or collisions[1:]:
            entries = tuple(it.entry for it in action if it.beats or it.changes)
            self._seen[action[0].entry] = _Action(entries, reasons, hit, collisions)

    def best(self) -> list[Highlight]:
        """In the order of play. A kind counts for less each time that it is picked."""
        seen = self._seen.values()
        biggest = max((it.hit.amount for it in seen if it.hit), default=0)
        longest = max((len(it.collisions) for it in seen), default=0)
        rivals = {it.entries: _reasons(it, biggest, longest) for it in seen}
        picked, kinds = list[Highlight](), Counter[str]()

        def worth(entries: tuple[int, ...]) -> tuple[float, tuple[int, ...]]:
            each = {it.title: it.weight / (1 + kinds[it.title]) ** 2 for it in rivals[entries]}
            return sum(each.values()), entries

        while len(picked) < MOST and (left := [key for key, it in rivals.items() if it]):
            reasons = rivals.pop(entries := max(left, key=worth))
            kinds.update({it.title for it in reasons})
            text = " ".join(it.text for it in reasons[:_SENTENCES])
            picked.append(Highlight(entries, reasons[0].title, text))
        return sorted(picked)


def _reason(beat: Beat) -> _Reason | None:
    if beat.cue[:1] == ("form",):
        return _Reason(_FORM, "Transformation", beat.text)
    if beat.kind in _TURNING:
        title, weight = _TURNING[beat.kind]
        return _Reason(weight, title, beat.text)
    return None


def _reasons(action: _Action, biggest: int, longest: int) -> list[_Reason]:
    """The weightiest first."""
    found = list(action.reasons)
    if (hit := action.hit) and hit.amount >= _HEAVY * biggest:
        text = f"{hit.who} loses {hit.amount} Life" + (f" to {hit.by}." if hit.by else ".")
        title = "The biggest hit" if hit.amount == biggest else "A heavy hit"
        found.append(_Reason(_BIGGEST * (hit.amount / biggest) ** 2, title, text))
    if (count := len(action.collisions)) > 1:
        text = f"{count} collisions: {' '.join(action.collisions[:2])}"
        found.append(_Reason(_LONGEST * count / longest, "A chain of collisions", text))
    return sorted(found, key=lambda it: -it.weight)

"""A fight's turning points. They are picked from masked frames, so they reveal no secret."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from eventsrc.model.rule import Rule
from projections.frames.beats import Beat
from projections.frames.camera import Frame

MOST = 8
_SENTENCES = 3
_TITLES = {
    "duel": "Duel",
    "defeat": "Defeat",
    "threshold": "Health Threshold",
    "destruction": "Destruction",
    "form": "Transformation",
    "biggest": "The biggest hit",
    "heavy": "A heavy hit",
    "collisions": "A chain of collisions",
}
# The kind of highlight that each event makes, and its weight.
_TURNING = {
    "DuelBegan": ("duel", 10),
    "DuelEnded": ("duel", 10),
    "Defeated": ("defeat", 9),
    "ThresholdCrossed": ("threshold", 4),
    "FeatureDestroyed": ("destruction", 2),
}
_TELLING = {*_TURNING, "EffectBegan", "LifeLost", "Collided"}  # A highlight has one of these.
_FORM, _BIGGEST, _LONGEST = 8, 7, 6
_HEAVY = 0.6  # A hit below this share of the biggest is not a highlight by itself.

Place = tuple[int, int]  # An entry number, and the index of a beat in its frame.


class Highlight(NamedTuple):
    entries: tuple[int, ...]  # A command and its answers.
    title: str
    text: str
    line: Place  # The line of story that describes it.
    teaser: str = ""  # Shown while it plays, if the text would give away the outcome.


class Hit(NamedTuple):
    """All that one character is seen to lose to one attack or push."""

    amount: int
    who: str
    by: str


class _Reason(NamedTuple):
    weight: float
    kind: str
    text: str
    line: Place


class _Action(NamedTuple):
    entries: tuple[int, ...]
    reasons: list[_Reason]
    hit: Hit | None
    collisions: list[tuple[Place, str]]
    loss: Place  # The hit's last line.
    teaser: str


def hits(beats: Sequence[Beat]) -> list[Hit]:
    """The hits in these beats, biggest first."""
    lost: dict[tuple[str, str], int] = {}
    for beat in beats:
        if beat.kind == "LifeLost" and beat.amount:
            lost[beat.who, beat.by] = lost.get((beat.who, beat.by), 0) + beat.amount
    if not (lost and any(map(_is_a_blow, beats))):
        return []
    return sorted((Hit(amount, *pair) for pair, amount in lost.items()), key=lambda it: -it.amount)


def _is_a_blow(beat: Beat) -> bool:
    """Whether a beat is a hit. Damage alone counts, as it is all that a hidden attacker shows."""
    wounds = beat.kind == "LifeLost" and beat.rule == Rule.DAMAGE
    return wounds or beat.kind in ("Hit", "Collided", "DuelEnded")


class Picker:
    """Picks the highlights. Call `see` with each frame of a timeline, in order."""

    def __init__(self) -> None:
        self._seen: dict[int, _Action] = {}  # By the first entry.
        self._action: list[Frame] = []

    def see(self, frame: Frame) -> None:
        action = self._action = [*self._action, frame] if frame.answers else [frame]
        if not any(beat.kind in _TELLING for it in action for beat in it.beats):
            return
        told = {(it.entry, n): b for it in action if it.parent for n, b in enumerate(it.beats)}
        teaser = ""
        if any(beat.kind == "DuelEnded" for beat in told.values()):
            teaser = next((it.text for it in told.values() if it.kind == "DuelBegan"), "")
        reasons = [it for at, b in told.items() if b.text != teaser and (it := _reason(b, at))]
        collisions = [(at, beat.text) for at, beat in told.items() if beat.kind == "Collided"]
        hit = next(iter(hits(list(told.values()))), None)
        if reasons or hit or collisions[1:]:
            entries = tuple(it.entry for it in action if it.beats or it.changes)
            losses = (at for at, it in told.items() if hit and _is_part(it, hit))
            loss = max(losses, default=(0, 0))
            self._seen[action[0].entry] = _Action(entries, reasons, hit, collisions, loss, teaser)

    def best(self) -> list[Highlight]:
        """The highlights in order of play. For variety, a kind weighs less with each pick."""
        seen = self._seen.values()
        biggest = max((it.hit.amount for it in seen if it.hit), default=0)
        longest = max((len(it.collisions) for it in seen), default=0)
        rivals = {it.entries: _reasons(it, biggest, longest) for it in seen}
        teasers = {it.entries: it.teaser for it in seen}
        picked, kinds = list[Highlight](), Counter[str]()

        def worth(entries: tuple[int, ...]) -> tuple[float, tuple[int, ...]]:
            each = {it.kind: it.weight / (1 + kinds[it.kind]) ** 2 for it in rivals[entries]}
            return sum(each.values()), entries

        while len(picked) < MOST and (left := [key for key, it in rivals.items() if it]):
            reasons = rivals.pop(entries := max(left, key=worth))
            kinds.update({it.kind for it in reasons})
            text = " ".join(it.text for it in reasons[:_SENTENCES])
            first = reasons[0]
            picked.append(
                Highlight(entries, _TITLES[first.kind], text, first.line, teasers[entries])
            )
        return sorted(picked)


def _is_part(beat: Beat, hit: Hit) -> bool:
    return (beat.kind, beat.who, beat.by) == ("LifeLost", hit.who, hit.by)


def _reason(beat: Beat, line: Place) -> _Reason | None:
    if beat.cue[:1] == ("form",):
        return _Reason(_FORM, "form", beat.text, line)
    if beat.kind in _TURNING:
        kind, weight = _TURNING[beat.kind]
        return _Reason(weight, kind, beat.text, line)
    return None


def _reasons(action: _Action, biggest: int, longest: int) -> list[_Reason]:
    """Why the action might be a highlight, strongest reason first."""
    found = list(action.reasons)
    if (hit := action.hit) and hit.amount >= _HEAVY * biggest:
        text = f"{hit.who} loses {hit.amount} Life" + (f" to {hit.by}." if hit.by else ".")
        kind = "biggest" if hit.amount == biggest else "heavy"
        found.append(_Reason(_BIGGEST * (hit.amount / biggest) ** 2, kind, text, action.loss))
    if (count := len(action.collisions)) > 1:
        (line, first), (_, second), *_ = action.collisions
        text = f"{count} collisions: {first} {second}"
        found.append(_Reason(_LONGEST * count / longest, "collisions", text, line))
    return sorted(found, key=lambda it: -it.weight)

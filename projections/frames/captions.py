"""A step in one line: who did what to whom, and the result.

It is made from a frame's beats alone, so it keeps the frame's secrets.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from projections.frames.beats import Beat

# The kinds of beat that best say what a step was, the best first.
_HEADLINES = (
    "CombatEnded",
    "DuelEnded",
    "DuelBegan",
    "Intervened",
    "Attacked",
    "Grappled",
    "Collided",
    "Moved",
    "VerticalityGained",
    "VerticalityLost",
    "FeatureLifted",
    "TurnStarted",
    "Clashed",
)
_MOST_NAMED = 3  # In one list. The map shows the rest.


class Caption(NamedTuple):
    text: str
    about: tuple[str, ...]  # Those who acted, and then those affected.


def caption(beats: Sequence[Beat]) -> Caption:
    losses = _losses(beats)
    if strikes := [it for it in beats if it.kind in ("Hit", "Missed") and it.who]:
        leads, told = strikes, list(_strikes(strikes, losses))
        hit = {it.target for it in strikes if it.kind == "Hit"}
        losses = {name: amount for name, amount in losses.items() if name not in hit}
    elif lead := _headline(beats):
        leads, told = [lead], [] if lead.kind == "LifeLost" else [lead.text]
    else:
        return Caption("", ())
    named = {name for it in leads if it.kind != "LifeLost" for name in (it.who, it.by)}
    told += _results(beats, losses, named)
    if leads[0].kind == "ManeuverUsed":  # The maneuver's own line does not say whom it helped.
        helped = [it for it in beats if it.kind in ("LifeRegained", "KiRegained")][:1]
        leads, told = leads + helped, told + [it.text for it in helped]
    return Caption(" ".join(dict.fromkeys(told)), _about(leads, beats))


def _headline(beats: Sequence[Beat]) -> Beat | None:
    def rank(beat: Beat) -> tuple[int, bool, bool]:
        if beat.cue[:1] == ("form",):
            return 0, False, False
        kind = _HEADLINES.index(beat.kind) if beat.kind in _HEADLINES else len(_HEADLINES)
        return kind, beat.minor, beat.tone == "roll"

    return min(beats, key=rank, default=None)


def _losses(beats: Sequence[Beat]) -> dict[str, int | None]:
    """All the Life that each character lost, or None where that is secret."""
    found: dict[str, int | None] = {}
    for it in beats:
        if it.kind == "LifeLost":
            so_far = found.get(it.who, 0)
            found[it.who] = None if so_far is None or it.amount is None else so_far + it.amount
    return found


def _strikes(strikes: Sequence[Beat], losses: dict[str, int | None]) -> Iterator[str]:
    """A sentence for each attacker. A loss is told once, however many hits made it."""
    untold = dict(losses)
    for who in dict.fromkeys(it.who for it in strikes):
        own = [it for it in strikes if it.who == who]
        hit = dict.fromkeys(it.target for it in own if it.kind == "Hit")
        missed = [name for name in dict.fromkeys(it.target for it in own) if name not in hit]
        hits = [f"{name} for {lost}" if (lost := untold.pop(name, 0)) else name for name in hit]
        lists = (("hits", hits), ("misses", missed))
        yield f"{who} {', and '.join(f'{verb} {_listed(it)}' for verb, it in lists if it)}."


def _results(beats: Sequence[Beat], losses: dict[str, int | None], named: set[str]) -> list[str]:
    """The losses and Defeats. Whoever dealt a loss is told, unless they are already `named`."""
    dealers = {it.who: it.by for it in beats if it.kind == "LifeLost"}
    told = []
    for name, amount in losses.items():
        by = "" if dealers[name] in ("", name, *named) else f" to {dealers[name]}"
        told.append(f"{name} loses {'' if amount is None else f'{amount} '}Life{by}.")
    if len(told) > _MOST_NAMED:
        told = [f"{_listed(list(losses))} lose Life."]
    if fallen := list(dict.fromkeys(it.who for it in beats if it.kind == "Defeated")):
        told.append(f"{_listed(fallen)} {'are' if fallen[1:] else 'is'} Defeated!")
    return told


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _about(leads: Sequence[Beat], beats: Sequence[Beat]) -> tuple[str, ...]:
    names = [name for it in leads for name in (it.by, it.who, it.target)]
    for it in beats:
        match it.cue:
            case "attack", who, targets, *_:
                names += who, *targets
            case "duel" | "throw" | "empower", who, other, *_:
                names += who, other
            case _, who, *_:
                names += it.by, who
    return tuple(dict.fromkeys(filter(None, names)))

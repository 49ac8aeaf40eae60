"""The events of a step as lines to read, each under its cause, and as cues to animate."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from eventsrc import events as e
from eventsrc.commands import Answer
from eventsrc.log.entries import Step
from projections.frames.cues import Cue, Cues, Places
from projections.frames.masking import texts_in
from projections.frames.secrets import PLAYER, Secrets
from projections.frames.turns import Handover
from projections.frames.visibility import Told, for_players
from projections.narration.lines import line_of
from projections.provenance.causes import mark_of, marks_of

_NO_SECRETS = Secrets()


@frozen
class Beat:
    text: str
    tone: str
    cause: int | None = None  # An index among the beats of the same command and its answers.
    working: str = ""
    rule: str = ""
    marks: tuple[str, ...] = ()
    minor: bool = False
    cue: Cue = ()
    kind: str = ""
    who: str = ""
    amount: int | None = None
    by: str = ""


class Seen(NamedTuple):
    """How a step stands for the players."""

    secrets: Secrets
    order: Sequence[str]  # Of the turns, before it.
    handover: Handover


class Teller:
    """Tells one step after another. It remembers a command's causes through its answers."""

    def __init__(self) -> None:
        self._nearest: list[int | None] = []  # For each event, its beat or that of its cause.
        self._count = 0
        self._cues = Cues()

    def tell(self, step: Step, seen: Seen | None, places: Places) -> Iterator[Beat]:
        """With nothing for `seen`, for the ARC."""
        if not isinstance(step.command, Answer):
            self._nearest, self._count, self._cues = [], 0, Cues()
        secrets = seen.secrets if seen else _NO_SECRETS
        self._cues.begin(step, places)
        for event in step.events:
            known = event.cause is not None and 0 <= event.cause < len(self._nearest)
            cause = self._nearest[event.cause or 0] if known else None
            told = _public(event, step, seen) if seen else Told(event, line_of(event))
            self._nearest.append(self._count if told else cause)
            if told:
                self._count += 1
                yield _beat(told, cause, secrets, self._cues.of(told, secrets))
        if seen and (begun := seen.handover.untold(step.events)):
            self._count += 1
            yield _beat(Told(begun, line_of(begun)), None, seen.secrets)


def _public(event: e.Event, step: Step, seen: Seen) -> Told | None:
    secrets, order, handover = seen
    if isinstance(event, e.TurnStarted | e.TurnEnded):
        turn = handover.told(event, secrets.hidden)
        return for_players(turn, secrets) if turn else None
    if isinstance(event, e.OrderSet):  # One that changes nothing in sight would count the hidden.
        was, now = ([n for n in it if n not in secrets.hidden] for it in (order, event.order))
        if was == now:
            return None
    if isinstance(event, e.RuleWaived):  # Whether a limit was met says something of the numbers.
        involved = {name for other in step.events for name in line_of(other).subjects}
        if involved & secrets.unnumbered:
            return None
    own = texts_in(step.command) if step.author.endswith(PLAYER) else ()
    return for_players(event, secrets, own)


def _beat(told: Told, cause: int | None, secrets: Secrets, cue: Cue = ()) -> Beat:
    event, line, numberless = told
    marks = filter(None, [mark_of(event.rule)]) if numberless else marks_of(event, line)
    who = event.key.roller if isinstance(event, e.Rolled) else getattr(event, "who", "")
    amount = None if numberless else getattr(event, "amount", getattr(event, "total", None))
    return Beat(
        line.text,
        line.tone,
        cause,
        line.working,
        event.rule,
        tuple(dict.fromkeys(mark.kind for mark in marks)),
        line.minor,
        cue,
        type(event).__name__,
        secrets.throughout(
            ", ".join(who) if isinstance(who, tuple) else who or getattr(event, "name", "")
        ),
        amount,
        event.by if isinstance(event, e.LifeLost | e.Collided) else "",
    )

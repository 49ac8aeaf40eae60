"""The events of a step as lines to read, each under its cause, and as cues to animate."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from eventsrc import events as e
from eventsrc.commands import Answer
from eventsrc.log.entries import Step
from projections.frames.secrets import Secrets
from projections.frames.visibility import Told, for_players
from projections.narration.lines import line_of
from projections.provenance.causes import mark_of, marks_of

Cue = tuple[Any, ...]  # What to animate, whom or what it is about, and any details.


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


class Teller:
    """Tells one step after another. It remembers a command's causes through its answers."""

    def __init__(self) -> None:
        self._nearest: list[int | None] = []  # For each event, its beat or that of its cause.
        self._count = 0

    def tell(
        self, step: Step, secrets: Secrets | None, order: Sequence[str] = ()
    ) -> Iterator[Beat]:
        """With no `secrets`, for the ARC. `order` is that of the turns before the step."""
        if not isinstance(step.command, Answer):
            self._nearest, self._count = [], 0
        for event in step.events:
            known = event.cause is not None and 0 <= event.cause < len(self._nearest)
            cause = self._nearest[event.cause or 0] if known else None
            told = _public(event, step, secrets, order) if secrets else Told(event, line_of(event))
            self._nearest.append(self._count if told else cause)
            if told:
                self._count += 1
                yield _beat(told, cause, secrets or Secrets())


def _public(event: e.Event, step: Step, secrets: Secrets, order: Sequence[str]) -> Told | None:
    if isinstance(event, e.OrderSet):  # One that changes nothing in sight would count the hidden.
        was, now = ([n for n in it if n not in secrets.hidden] for it in (order, event.order))
        if was == now:
            return None
    if isinstance(event, e.RuleWaived):  # Whether a limit was met says something of the numbers.
        involved = {name for other in step.events for name in line_of(other).subjects}
        if involved & secrets.unnumbered:
            return None
    return for_players(event, secrets)


def _beat(told: Told, cause: int | None, secrets: Secrets) -> Beat:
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
        _masked(_cue(event, amount), secrets),
        type(event).__name__,
        secrets.masked(
            ", ".join(who) if isinstance(who, tuple) else who or getattr(event, "name", "")
        ),
        amount,
    )


def _masked(cue: Cue, secrets: Secrets) -> Cue:
    """It may name Features, which go by their masked names on the players' map."""
    if not (cue and secrets.hidden):
        return cue
    kind, name, *details = cue
    if kind == "attack":
        details[0] = tuple(map(secrets.masked, details[0]))
    elif kind == "impact":
        details[0] = secrets.masked(details[0])
    return kind, secrets.masked(name), *details


def _cue(event: e.Event, amount: int | None) -> Cue:
    match event:
        case e.Moved() if event.origin and event.path:
            return "move", event.who, (event.origin, *event.path), event.how
        case e.VerticalityGained() | e.VerticalityLost():
            return "level", event.who, event.now
        case e.Collided():
            return "impact", event.who, event.into
        case e.Attacked():
            return "attack", event.who, event.targets, event.area, event.foundation
        case e.Missed():
            return "miss", event.target
        case e.LifeLost():
            return "harm", event.who, amount
        case e.LifeRegained():
            return "heal", event.who, amount
        case e.FeatureDestroyed():
            return "shatter", event.name
    return ()

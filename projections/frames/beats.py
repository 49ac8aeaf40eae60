"""The events of a step as lines to read, each under its cause, and as cues to animate."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve, frozen

from eventsrc import events as e
from eventsrc.commands import Answer
from eventsrc.log.entries import Step
from projections.frames.masking import texts_in
from projections.frames.secrets import PLAYER, Secrets
from projections.frames.turns import Handover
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
        self._attack: Cue = ()  # One that waits for a defence is shown again as it lands.

    def tell(self, step: Step, seen: Seen | None) -> Iterator[Beat]:
        """With nothing for `seen`, for the ARC."""
        if not isinstance(step.command, Answer):
            self._nearest, self._count, self._attack = [], 0, ()
        waiting = self._attack
        for event in step.events:
            known = event.cause is not None and 0 <= event.cause < len(self._nearest)
            cause = self._nearest[event.cause or 0] if known else None
            told = _public(event, step, seen) if seen else Told(event, line_of(event))
            self._nearest.append(self._count if told else cause)
            if told:
                self._count += 1
                beat = _beat(told, cause, seen.secrets if seen else Secrets())
                if isinstance(event, e.Attacked):
                    self._attack = beat.cue
                elif isinstance(event, e.QuestionAnswered) and event.kind == "defence":
                    beat, waiting = evolve(beat, cue=waiting), ()
                yield beat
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
        _by_piece(_cue(event, amount), secrets),
        type(event).__name__,
        secrets.throughout(
            ", ".join(who) if isinstance(who, tuple) else who or getattr(event, "name", "")
        ),
        amount,
        event.by if isinstance(event, e.LifeLost | e.Collided) else "",
    )


def _by_piece(cue: Cue, secrets: Secrets) -> Cue:
    """It may name Features, which go by an id where their names are masked."""
    if not (cue and secrets.hidden):
        return cue
    kind, name, *details = cue
    if kind == "attack":
        details[0] = tuple(map(secrets.piece, details[0]))
    elif kind == "impact":
        details[0] = secrets.piece(details[0])
    return kind, secrets.piece(name), *details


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
        case e.EffectBegan() if event.effect.kind == "form":
            return "form", event.who
        case e.Defeated():
            return "defeat", event.who
        case e.FeatureDestroyed():
            return "shatter", event.name
    return ()

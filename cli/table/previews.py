"""What a step would do, and why it was refused, in words that a seat may read."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from cli.table.forecasts import Figure, forecast
from cli.table.known_state import KnownState
from cli.table.requests import Play, React
from cli.table.withheld import Withheld
from eventsrc import events as e
from eventsrc.commands import Answer
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError, Malformed, Refused
from eventsrc.events import Event
from eventsrc.log.entries import Step, Writer
from eventsrc.model.rule import Rule
from eventsrc.names import folded
from projections.frames.beats import Narrator
from projections.frames.cues import Cue
from projections.frames.masking import texts_in
from projections.frames.visibility import for_players
from projections.narration.lines import Line, brief, lines

_OWN_EVENTS = (e.QuestionAnswered, e.ManeuverUsed, e.KiSpent, e.Moved)


@frozen
class Preview:
    """What happens before the first die: the path, the area, and what the roll would add."""

    cues: tuple[Cue, ...] = ()
    said: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    chance: float | None = None

    @property
    def text(self) -> str:
        return " ".join(self.said)

    @property
    def working(self) -> list[str]:
        """Each sentence once, with how often it would happen."""
        return [f"{it} ({n} times)" if n > 1 else it for it, n in Counter(self.said).items()]


def of_step(known: KnownState, step: Step, earlier: Sequence[Event] = ()) -> Preview:
    said = lines(step, earlier)
    return _preview(known, step, said, [it.text for it in brief(said) if _is_sure(it)])


def _preview(known: KnownState, step: Step, said: Sequence[Line], texts: list[str]) -> Preview:
    ahead, cues = forecast(known, step), _cues(step, said)
    if ahead.knocks:  # Middling dice may or may not have won the same Knockback.
        knocked = {it.who for it in ahead.knocks}
        cues = tuple(cue for cue in cues if cue[0] != "move" or cue[1] not in knocked)
        cues += tuple(("move", it.who, (it.origin, *it.path), it.how) for it in ahead.knocks)
    return Preview(cues, tuple(texts), ahead.figures, ahead.chance)


def for_seat(fight: Encounter, known: KnownState, play: Play) -> Preview:
    if isinstance(play.command, Answer):
        return _of_answer(fight, known, play)
    step = _supposing(fight, known, play)
    said = lines(step)
    texts = [
        told.phrase.text if told.numberless else _masked(line.text, known, play)
        for line in filter(_is_sure, brief(said))
        if (told := for_players(step.events[line.index], known.secrets, texts_in(play.command)))
    ]
    return _preview(known, step, said, texts)


def _of_answer(fight: Encounter, known: KnownState, play: Play) -> Preview:
    """An answer continues a command that was decided with every secret. So the preview stops
    before the first event that is not the answering character's own."""
    step = _supposing_answer(fight, known, play)
    assert isinstance(step.command, Answer)
    who, own = step.command.who, 0
    for event in step.events:
        if not (isinstance(event, _OWN_EVENTS) and event.who == who):
            own += isinstance(event, e.Rolled) and event.key.roller == who
            break
        own += 1
    step = evolve(step, events=step.events[:own])
    said = lines(step)
    texts = [known.secrets.throughout(it.text) for it in said if _is_sure(it)]
    return _preview(known, step, said, texts)


def refusal_for(
    fight: Encounter, known: KnownState, play: Play, error: Refused | Malformed
) -> DbuError:
    """The refusal that the seat's own knowledge explains, or else one that gives no reason."""
    suppose = _supposing_answer if isinstance(play.command, Answer) else _supposing
    try:
        suppose(fight, known, play)
    except (Refused, Malformed) as foreseen:
        if not isinstance(foreseen, Withheld):
            return foreseen
    return Withheld(play.command, error)


def late_refusal(known: KnownState, late: React, error: Refused | Malformed) -> DbuError:
    """A reaction is decided with every secret, so a reason that names one is withheld."""
    harmless = not any(folded(it) in folded(error.reason) for it in known.secrets.unnumbered)
    same = known.secrets.throughout(error.reason) == error.reason
    return _plain(error) if harmless and same else Withheld(late.reaction, error)


def _supposing(fight: Encounter, known: KnownState, play: Play) -> Step:
    if question := known.supposed.question:  # Its options would reveal their resources.
        raise Refused(f"Waiting for {question.who} to answer.", rule=Rule.QUESTION)
    try:
        return fight.suppose(known.supposed, play.proposal)
    except (Refused, Malformed) as error:
        raise _plain(error.reworded(_masked(error.reason, known, play))) from None


def _supposing_answer(fight: Encounter, known: KnownState, play: Play) -> Step:
    try:
        with fight.crediting(Writer("", "player")):  # A waiver of the ARC's does not cover it.
            return fight.suppose(known.supposed, play.proposal)
    except (Refused, Malformed) as error:  # It is about the seat's own character.
        harmless = _masked(error.reason, known, play) == error.reason
        raise (_plain(error) if harmless else Withheld(play.command, error)) from None


def _masked(text: str, known: KnownState, play: Play) -> str:
    """Leave text that echoes the seat's own words: masking it would confirm a guessed name."""
    words = {word for it in texts_in(play.command) for word in (it, *it.split())}
    guesses = (word for word in words if known.secrets.masked(word) != word)
    repeats = any(folded(guess) in folded(text) for guess in guesses)
    return text if repeats else known.secrets.throughout(text)


def _plain(error: Refused | Malformed) -> DbuError:
    """Without the waiver and the way out, which only the ARC can use."""
    if isinstance(error, Refused):
        return Refused(error.reason, rule=error.rule)
    return Malformed(error.reason)


def _cues(step: Step, said: Sequence[Line]) -> tuple[Cue, ...]:
    beats = zip(Narrator().tell(step, None, {}), said, strict=True)
    return tuple(beat.cue for beat, line in beats if beat.cue and not line.supposed)


def _is_sure(line: Line) -> bool:
    return not line.supposed or line.tone == "roll"

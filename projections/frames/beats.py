"""The events of a step as lines to read, each under its cause, and as cues to animate."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from eventsrc import events as e
from eventsrc.commands import Answer
from eventsrc.log.entries import Step
from projections.frames.cues import Cue, Cues, Places
from projections.frames.defenders import Defenders
from projections.frames.masking import texts_in
from projections.frames.secrets import Secrets
from projections.frames.visibility import WITHHELD, VisibleEvent, for_players
from projections.history.standing import cited
from projections.narration.lines import phrase_of, working_of
from projections.provenance.causes import HOUSE_RULE, Mark, house_rules_of, mark_of, marks_of

# Matches a Feature's part, like Wall/1, but not a multiplier, like x3/2.
_PART = re.compile(r"(?!x\d)([^\W\d][^/]*)/(\d+)")
_NO_SECRETS = Secrets()
_BLOWS = (e.LifeLost, e.Collided)


class Beat(NamedTuple):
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
    new_name: str = ""  # What `who` is called from here on.
    cites: tuple[str, ...] = ()  # The other rules of its working.
    house: tuple[str, ...] = ()  # The house rules that it rests on.
    target: str = ""  # Who was hit or missed.


class Seen(NamedTuple):
    """What is needed to narrate a step for the players."""

    secrets: Secrets
    order: Sequence[str]  # The turn order before the step.


class Narrator:
    """Narrates steps in order, tracking a command's causes through its answers."""

    def __init__(self) -> None:
        self._nearest: list[int | None] = []  # For each event, its beat or that of its cause.
        # The events that hidden characters caused unseen. None stands for the command itself.
        self._covert: set[int | None] = set()
        self._count = 0
        self._cues = Cues()
        self._defenders = Defenders()
        self._wagers: dict[str, int] = {}  # Sealed, by duellist, until they roll the Clash.

    def tell(self, step: Step, seen: Seen | None, places: Places | None) -> list[Beat]:
        """Narrate a step, for the ARC if `seen` is None. Without `places`, omit cues and marks."""
        secrets = seen.secrets if seen else _NO_SECRETS
        if not isinstance(step.command, Answer):
            self._nearest, self._count, self._wagers = [], 0, {}
            self._defenders = Defenders()
            self._covert = {None} if _is_by_the_hidden(step.command, secrets) else set()
        self._defenders.begin(step, secrets)
        nearest, cues = self._nearest, self._cues
        typed = seen and secrets.hidden and step.role != "arc"
        own = texts_in(step.command) if typed else ()
        if places is not None:
            cues.begin(step, places)
        beats: list[Beat] = []
        for event in step.events:
            if (cause := event.cause) is not None:
                cause = nearest[cause] if 0 <= cause < len(nearest) else None
            visible = (
                _public(event, step, seen, own) if seen else VisibleEvent(event, phrase_of(event))
            )
            covert = event.cause in self._covert
            if covert and type(event) is e.Rolled:
                visible = None  # A roll with no visible purpose would give a hidden character away.
            if not visible and (covert or _is_by_the_hidden(event, secrets)):
                self._covert.add(len(nearest))
            visible = self._with_wager(event, self._defenders.told(event, visible, secrets))
            nearest.append(self._count + len(beats) if visible else cause)
            if visible:
                cue = None if places is None else cues.of(visible, secrets)
                beats.append(_beat(visible, cause, secrets, cue))
        self._count += len(beats)
        return beats

    def _with_wager(self, event: e.Event, visible: VisibleEvent | None) -> VisibleEvent | None:
        """Tell a wager with its Clash's roll, where the working that would show it is withheld."""
        if type(event) is e.QuestionAnswered and event.kind == "wager":
            self._wagers[event.who] = int(event.argument or 0)
        elif type(event) is e.Rolled and event.key.purpose == "duel":
            who = event.key.roller
            wager = self._wagers.pop(who, 0)
            if visible and visible.numberless:
                text = f"{visible.phrase.text} {who} wagered {wager} Ki."
                return visible._replace(phrase=visible.phrase._replace(text=text))
        return visible


def _is_by_the_hidden(deed: object, secrets: Secrets) -> bool:
    return getattr(deed, "who", "") in secrets.hidden


def _public(event: e.Event, step: Step, seen: Seen, own: Sequence[str]) -> VisibleEvent | None:
    """Return what players see of an event. `own` is a player's own text, left unmasked."""
    secrets, order = seen
    if type(event) is e.OrderSet:  # A change with no visible effect would reveal the hidden.
        was, now = ([n for n in it if n not in secrets.hidden] for it in (order, event.order))
        if was == now:
            return None
    if type(event) is e.RuleWaived:  # Whether a limit was met would reveal secret numbers.
        involved = {name for other in step.events for name in phrase_of(other).subjects}
        if involved & secrets.unnumbered:
            return None
    if _is_roll_off(event) and _ties_only_with_the_hidden(event, step, secrets):
        return None
    return for_players(event, secrets, own)


def _is_roll_off(event: e.Event) -> TypeGuard[e.Rolled]:
    return type(event) is e.Rolled and event.key.purpose == "roll-off"


def _ties_only_with_the_hidden(roll: e.Rolled, step: Step, secrets: Secrets) -> bool:
    """Whether a roll-off has no rival in sight, so that telling it would give one away."""
    rolls = [event for event in step.events if _is_roll_off(event)]
    if secrets.hidden.isdisjoint(it.key.roller for it in rolls):
        return False
    orders = (event for event in step.events if type(event) is e.OrderSet)
    so_far: dict[str, tuple[int, ...]] = {
        it.stat: (it.amount,) for order in orders for it in order.initiatives
    }
    ties = []  # Each roll in sight, with the results that left its roller tied.
    for it in rolls:
        before = so_far.get(it.key.roller, ())
        so_far[it.key.roller] = (*before, it.total)
        if it.key.roller not in secrets.hidden:
            ties.append((it, before))
    own = next((before for it, before in ties if it is roll), None)
    return sum(before == own for _, before in ties) < 2


def _marks(visible: VisibleEvent, house: tuple[str, ...]) -> tuple[str, ...]:
    event, phrase, numberless = visible
    named = house and tuple(f"{HOUSE_RULE}: {name}" for name in house)
    if numberless:
        return (mark.kind, *named) if (mark := mark_of(event.rule)) else named
    return _kinds(marks_of(event, phrase.terms)) + named


def _house_rules(visible: VisibleEvent) -> tuple[str, ...]:
    """List the house rules to show.

    For a secret number, only those of its visible terms: any other could reveal a die's face.
    """
    if visible.numberless:
        return tuple(dict.fromkeys(term.house for term in visible.phrase.terms if term.house))
    return house_rules_of(visible.event)


@lru_cache(maxsize=256)
def _kinds(marks: tuple[Mark, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark.kind for mark in marks if mark.kind != HOUSE_RULE))


def _with_parts_spaced(text: str, event: e.Event) -> str:
    """A Feature's part is typed as Wall/1, and read in the story as Wall 1."""
    for name in texts_in(event) if "/" in text else ():
        if part := _PART.fullmatch(name):
            text = text.replace(name, f"{part[1]} {part[2]}")
    return text


def _beat(visible: VisibleEvent, cause: int | None, secrets: Secrets, cue: Cue | None) -> Beat:
    """With no `cue` it is only for reading, and has no marks either."""
    event, phrase, numberless = visible
    house = _house_rules(visible)
    who = event.key.roller if type(event) is e.Rolled else getattr(event, "who", "")
    who = ", ".join(who) if type(who) is tuple else who or getattr(event, "name", "")
    who = event.recruit.sheet.name if type(event) is e.CharacterAdded else who
    return Beat(
        _with_parts_spaced(phrase.text, event),
        phrase.tone,
        cause,
        _with_parts_spaced(working_of(phrase), event),
        event.rule,
        () if cue is None else _marks(visible, house),
        phrase.minor,
        cue or (),
        type(event).__name__,
        secrets.throughout(who) if secrets.hidden else who,
        None if numberless else getattr(event, "amount", getattr(event, "total", None)),
        event.by if isinstance(event, _BLOWS) else "",
        event.sheet.name if type(event) is e.CharacterRenamed else "",
        cited(event.rule, phrase.terms)[1:] if phrase.terms and phrase.working != WITHHELD else (),
        house,
        secrets.throughout(event.target) if isinstance(event, (e.Hit, e.Missed)) else "",
    )

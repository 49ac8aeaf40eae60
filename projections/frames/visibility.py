"""What the players may be told of one event."""

from collections.abc import Iterable
from typing import NamedTuple, TypeGuard

from attrs import evolve, fields

from eventsrc import events as e
from eventsrc.model.dice import ARC
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Terms
from projections.frames.declared import IN_PLAIN_SIGHT, declared_part
from projections.frames.secrets import Secrets
from projections.narration.lines import phrase_of
from projections.narration.phrase import Phrase
from projections.wording import addends

# These events are withheld for a secret character, since even their occurrence can reveal a number.
_BOOKKEEPING = (e.SheetChanged, e.ValueSet, e.KiSpent, e.KiRegained, e.DefenseDiminished)
_SUMS = (e.LifeLost, e.LifeRegained, e.FeatureDamaged, e.Rebounded)
_DONE_BY = (
    e.Moved,
    e.VerticalityGained,
    e.VerticalityLost,
    e.Collided,
    e.LifeLost,
    e.FeatureDamaged,
    e.FeatureDestroyed,
    e.FeatureLifted,
    e.FeatureThrown,
    e.FeatureLanded,
    e.Grappled,
    e.GrappleEnded,
)
_SHELTERS = (Rule.COVER, Rule.RESILIENT, Rule.DIRECT_HIT, Rule.INTERVENE)
WITHHELD = "The working is withheld."


class VisibleEvent(NamedTuple):
    event: e.Event  # It names nobody hidden, but holds secret numbers if `numberless`.
    phrase: Phrase
    numberless: bool = False


def for_players(
    recorded: e.Event, secrets: Secrets, verbatim: Iterable[str] = ()
) -> VisibleEvent | None:
    """Return what players may see of an event, if anything. `verbatim` texts stay unmasked."""
    if (event := declared_part(recorded)) is None:
        return None
    if not (secrets.hidden or secrets.unnumbered):
        phrase = phrase_of(event)
        if phrase.private or _picks_a_target(event):
            return _without_numbers(event, phrase, secrets)
        return VisibleEvent(event, phrase)
    if _pays_a_wager(event) and event.who in secrets.unnumbered - secrets.hidden:
        paid = Phrase(f"{event.who} pays a wager of {event.amount} Ki.")
        return VisibleEvent(event, paid, numberless=True)
    if isinstance(event, _BOOKKEEPING) and event.who in secrets.unnumbered:
        return None
    working = ""
    if isinstance(event, _SUMS) and any(term.whose in secrets.unnumbered for term in event.terms):
        event, working = evolve(event, terms=()), _own_part(event, secrets)
    if (seen := _without(event, secrets)) is None:
        return None
    phrase = phrase_of(seen)
    subjects = {*phrase.subjects, getattr(seen, "who", "")}
    if not secrets.hidden.isdisjoint(subjects):
        return None
    if (masked := secrets.throughout(seen, verbatim)) is not seen:
        phrase = phrase_of(masked)
    owners = phrase.every_owner
    if phrase.private or _picks_a_target(seen) or not secrets.unnumbered.isdisjoint(owners):
        return _without_numbers(seen, phrase, secrets)
    if subjects & secrets.unnumbered and not owners and _counts(seen):
        return None  # The narration names no owner for these numbers, so withhold it.
    return VisibleEvent(seen, phrase._replace(working=working) if working else phrase)


def _own_part(event: e.Event, secrets: Secrets) -> str:
    """Show what the victim's own sheet took off a secret attack, which their player knows.

    Anything that cancels part of that, such as a Damage Category, is the attacker's secret. So is a
    halving or other factor, whose amount would reveal the Wound.
    """
    if not isinstance(event, e.LifeLost) or event.who in secrets.unnumbered:
        return WITHHELD
    own = [term for term in event.terms if term.whose == event.who and term.amount < 0]
    from_sheet = (n for n, it in enumerate(own) if it.stat and it.rule not in _SHELTERS)
    last = max(from_sheet, default=-1)
    shown = tuple(it for n, it in enumerate(own) if n <= last or it.rule in _SHELTERS)
    if not shown:
        return WITHHELD
    return secrets.throughout(f"{event.who}'s own part:{addends(shown)}. The rest is withheld.")


def _pays_a_wager(event: e.Event) -> TypeGuard[e.KiSpent]:
    """Whether it is Ki staked on a Duel's Clash, which is paid only once that has been rolled."""
    return type(event) is e.KiSpent and [term.rule for term in event.terms] == [Rule.DUEL]


def _picks_a_target(event: e.Event) -> bool:
    """Whether a roll picks a target. Its die has a side for each, which counts the hidden."""
    return type(event) is e.Rolled and event.key.roller == ARC and event.key.purpose == "target"


def _without_numbers(event: e.Event, phrase: Phrase, secrets: Secrets) -> VisibleEvent | None:
    """Drop the numbers. Only the event's kind decides whether a working is mentioned."""
    if not phrase.numberless and _counts(event):
        return None

    def told(text: str, working: str, terms: Terms = ()) -> VisibleEvent:
        bare = Phrase(text, phrase.tone, working=working, terms=terms, minor=phrase.minor)
        return VisibleEvent(event, bare, numberless=True)

    if phrase.private:
        return told(phrase.numberless or phrase.text, "")
    others = (text for who, text in phrase.one_sided if who and who not in secrets.unnumbered)
    if own := next(others, ""):
        whole = secrets.unnumbered.isdisjoint(term.whose for term in phrase.terms)
        return told(own, phrase.working, phrase.terms) if whole else told(own, WITHHELD)
    summed = hasattr(event, "terms") or bool(phrase.one_sided)
    return told(phrase.numberless or phrase.text, WITHHELD if summed else "")


def _counts(event: e.Event) -> bool:
    """Whether it holds a number that is not in plain sight."""
    values = (getattr(event, field.name) for field in fields(type(event)) if field.name != "cause")
    return not isinstance(event, IN_PLAIN_SIGHT) and any(map(_is_numeric, values))


def _is_numeric(value: object) -> bool:
    return type(value) is int or (isinstance(value, tuple) and any(map(_is_numeric, value)))


def _without(event: e.Event, secrets: Secrets) -> e.Event | None:
    """Remove hidden characters from an event, so that only their effect on others shows."""
    hidden = secrets.hidden

    def shown(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in hidden)

    if isinstance(event, e.LifeLost) and event.by in hidden and event.rule == Rule.DAMAGE:
        event = evolve(event, source="")  # The source would name their technique.
    if isinstance(event, _DONE_BY) and event.by in hidden:
        event = evolve(event, by="")
    match event:
        case e.TurnStarted() | e.TurnEnded():
            return evolve(event, who=shown(event.who)) if shown(event.who) else None
        case e.LifeLost() if event.source in hidden:
            return evolve(event, source="")
        case e.Collided() if event.into in hidden:
            return evolve(event, into="something unseen")
        case e.OrderSet():
            totals = tuple(it for it in event.initiatives if it.stat not in secrets.unnumbered)
            order, overdue = shown(event.order), shown(event.overdue)
            return evolve(event, order=order, initiatives=totals, overdue=overdue)
        case e.Attacked() if event.shape or shown(event.targets):
            return evolve(event, targets=shown(event.targets))
        case e.ConditionGained() if event.until and event.until.who in hidden:
            return evolve(event, until=None)
        case e.EffectBegan() if event.effect.until and event.effect.until.who in hidden:
            return evolve(event, effect=evolve(event.effect, until=None))
        case e.ZonePainted() | e.ZoneFaded() if event.zone.maker in hidden:
            return evolve(event, zone=evolve(event.zone, maker="", until=None))
        case e.CharacterAdded() if event.recruit.sheet.minion_of in hidden:
            sheet = evolve(event.recruit.sheet, minion_of="", team="")
            return evolve(event, recruit=evolve(event.recruit, sheet=sheet))
    return event

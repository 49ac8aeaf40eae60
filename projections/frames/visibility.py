"""What the players may be told of one event."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve, fields

from eventsrc import events as e
from eventsrc.model.dice import ARC
from eventsrc.model.rule import Rule
from projections.frames.declared import IN_PLAIN_SIGHT, declared_part
from projections.frames.secrets import Secrets
from projections.narration.lines import Line, line_of

# That one of these happens at all can depend on a number, so of a secret character it goes untold.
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
WITHHELD = "The working is withheld."


class Told(NamedTuple):
    event: e.Event  # It names nobody hidden, but holds secret numbers if `numberless`.
    line: Line
    numberless: bool = False


def for_players(recorded: e.Event, secrets: Secrets, verbatim: Iterable[str] = ()) -> Told | None:
    """`verbatim`: texts that are not to be masked."""
    if (event := declared_part(recorded)) is None:
        return None
    if isinstance(event, _BOOKKEEPING) and event.who in secrets.unnumbered:
        return None
    summed = False
    if isinstance(event, _SUMS) and any(term.whose in secrets.unnumbered for term in event.terms):
        event, summed = evolve(event, terms=()), True
    if (seen := _without(event, secrets) if secrets.unnumbered else event) is None:
        return None
    line = line_of(seen)
    subjects = {*line.subjects, getattr(seen, "who", "")}
    if not secrets.hidden.isdisjoint(subjects):
        return None
    if (masked := secrets.throughout(seen, verbatim)) is not seen:
        line = line_of(masked)
    # A die that picks a target has a side for each, the hidden too.
    picks = isinstance(seen, e.Rolled) and seen.key.roller == ARC and seen.key.purpose == "target"
    if picks or line.private or not secrets.unnumbered.isdisjoint(line.owners):
        told = _without_numbers(seen, line, secrets)
        return Told(seen, told, numberless=True) if told else None
    if subjects & secrets.unnumbered and not line.owners and _counts(seen):
        return None  # Nobody has said whose numbers these are.
    return Told(seen, evolve(line, working=WITHHELD) if summed else line)


def _without_numbers(event: e.Event, line: Line, secrets: Secrets) -> Line | None:
    """Whether there is said to be a working goes by the kind of event, never by its numbers."""
    if not line.has_numberless and _counts(event):
        return None
    if line.private:
        return evolve(line, text=line.numberless, working="", terms=())
    others = (text for who, text in line.one_sided if who and who not in secrets.unnumbered)
    if own := next(others, ""):
        whole = secrets.unnumbered.isdisjoint(term.whose for term in line.terms)
        return (
            evolve(line, text=own) if whole else evolve(line, text=own, working=WITHHELD, terms=())
        )
    summed = hasattr(event, "terms") or bool(line.one_sided)
    return evolve(line, text=line.numberless, working=WITHHELD if summed else "", terms=())


def _counts(event: e.Event) -> bool:
    """Whether it holds a number that is not in plain sight."""
    values = (getattr(event, field.name) for field in fields(type(event)) if field.name != "cause")
    return not isinstance(event, IN_PLAIN_SIGHT) and any(map(_is_numeric, values))


def _is_numeric(value: object) -> bool:
    return type(value) is int or (isinstance(value, tuple) and any(map(_is_numeric, value)))


def _without(event: e.Event, secrets: Secrets) -> e.Event | None:
    """What a hidden character does to others is still seen, with nobody to have done it."""
    hidden = secrets.hidden

    def shown(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in hidden)

    if isinstance(event, e.LifeLost) and event.by in hidden and event.rule == Rule.DAMAGE:
        event = evolve(event, source="")  # The name of their technique.
    if isinstance(event, _DONE_BY) and event.by in hidden:
        event = evolve(event, by="")
    match event:
        case e.LifeLost() if event.source in hidden:
            return evolve(event, source="")
        case e.Collided() if event.into in hidden:
            return evolve(event, into="something unseen")
        case e.OrderSet():
            totals = tuple(it for it in event.initiatives if it.stat not in secrets.unnumbered)
            return evolve(event, order=shown(event.order), initiatives=totals)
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

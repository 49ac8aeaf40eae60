"""What the players may be told of one event."""

from typing import NamedTuple

from attrs import evolve

from eventsrc import events as e
from eventsrc.model.dice import ARC
from eventsrc.model.rule import Rule
from projections.frames.declared import declared_part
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
)


class Told(NamedTuple):
    event: e.Event  # It names nobody hidden, but holds secret numbers if `numberless`.
    line: Line
    numberless: bool = False


def for_players(recorded: e.Event, secrets: Secrets) -> Told | None:
    if (event := declared_part(recorded)) is None:
        return None
    if isinstance(event, _BOOKKEEPING) and event.who in secrets.unnumbered:
        return None
    if isinstance(event, _SUMS) and any(term.whose in secrets.unnumbered for term in event.terms):
        event = evolve(event, terms=())
    seen = _without(event, secrets) if secrets.unnumbered else event
    if seen is None or not secrets.hidden.isdisjoint((line := line_of(seen)).subjects):
        return None
    # A die that picks a target has a side for each, the hidden too.
    picks = isinstance(seen, e.Rolled) and seen.key.roller == ARC and seen.key.purpose == "target"
    if numberless := picks or line.private or not secrets.unnumbered.isdisjoint(line.owners):
        line = evolve(line, text=line.numberless, working="", terms=())
    line = evolve(line, text=secrets.masked(line.text), working=secrets.masked(line.working))
    return Told(seen, line, numberless)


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
        case e.TurnStarted() | e.TurnEnded():
            return evolve(event, who=shown(event.who)) if shown(event.who) else None
        case e.Attacked() if event.shape or shown(event.targets):
            return evolve(event, targets=shown(event.targets))
        case e.ConditionGained() if event.until and event.until.who in hidden:
            return evolve(event, until=None)
        case e.EffectBegan() if event.effect.until and event.effect.until.who in hidden:
            return evolve(event, effect=evolve(event.effect, until=None))
        case e.ZonePainted() if event.zone.maker in hidden:
            return evolve(event, zone=evolve(event.zone, maker=""))
        case e.CharacterAdded() if event.recruit.sheet.minion_of in hidden:
            sheet = evolve(event.recruit.sheet, minion_of="", team="")
            return evolve(event, recruit=evolve(event.recruit, sheet=sheet))
    return event

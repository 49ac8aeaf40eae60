"""Shortcuts for reading one of a character's numbers."""

from collections.abc import Iterable

from attrs import evolve

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.effects import EffectKind
from eventsrc.model.terms import Working
from eventsrc.rules.tables import book, situation, sources, stat_names
from eventsrc.rules.tables.bases import ranks as ranks
from eventsrc.rules.tables.modifiers import Row
from eventsrc.rules.tables.moment import NO_MOMENT, Moment
from eventsrc.rules.tables.numbers import Numbers
from eventsrc.rules.tables.stat_names import CHANGEABLE as CHANGEABLE
from eventsrc.rules.tables.stat_names import STATS as STATS


def value(state: Battlefield, who: Character, stat: str, moment: Moment = NO_MOMENT) -> int:
    return working(state, who, stat, moment).total


def without(state: Battlefield, who: Character, stat: str, kind: EffectKind) -> int:
    """A stat as it would be with no effect of that kind."""
    return value(state, evolve(who, effects=[e for e in who.effects if e.kind != kind]), stat)


def working(state: Battlefield, who: Character, stat: str, moment: Moment = NO_MOMENT) -> Working:
    return _numbers_for(stat, state, who, moment).working(stat)


def workings(state: Battlefield, who: Character, stats: Iterable[str]) -> dict[str, Working]:
    """Work out several stats, looking at the surroundings only once."""
    setting = situation.setting(state, who)
    return {it: _numbers_for(it, state, who, NO_MOMENT).working(it, setting) for it in stats}


def _numbers_for(stat: str, state: Battlefield, who: Character, moment: Moment) -> Numbers:
    return Numbers(state, who, moment, stat if stat_names.is_a_roll(stat) else "")


def switched(
    state: Battlefield, who: Character, switch: str, moment: Moment = NO_MOMENT
) -> Row | None:
    """Return whatever turns this switch on, if anything does."""
    if switch in sources.of(book.of(state), who, moment).switches:
        return Numbers(state, who, moment).switched(switch)
    return None


def can_soar(who: Character) -> bool:
    """Access to the Soar Maneuver, which two ranks in the Flight skill also give."""
    return who.has("soar") or ranks(who, "flight") >= 2

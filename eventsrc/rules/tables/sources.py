"""Index what changes each of a character's stats, and what turns on each switch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eventsrc.model.amounts import Quantity
from eventsrc.model.character import Character, Sheet
from eventsrc.model.effects import Effect
from eventsrc.model.memo import by_identities, by_identity
from eventsrc.model.trait import Trait
from eventsrc.rules.tables import holdings
from eventsrc.rules.tables.book import Rulebook
from eventsrc.rules.tables.moment import NO_MOMENT, Held, Moment


class Sources(NamedTuple):
    rows: dict[str, tuple[tuple[Held | Effect, Quantity], ...]]
    switches: dict[str, tuple[Held | Effect, ...]]


def of(rules: Rulebook, who: Character, moment: Moment) -> Sources:
    """Index effects first and the sheet last. The result may be shared: do not mutate it."""
    if moment is NO_MOMENT and not who.conditions:
        return _at_rest(rules, who.sheet, *who.effects)
    return _gathered(rules, who, moment)


@by_identities
def _at_rest(rules: Rulebook, sheet: Sheet, *effects: Effect) -> Sources:
    return _gathered(rules, Character(sheet, None, 0, 0, 0, effects=list(effects)), NO_MOMENT)


def _gathered(rules: Rulebook, who: Character, moment: Moment) -> Sources:
    passing = holdings.passing(rules, who, moment)
    if not (passing or who.effects):
        return _on_the_sheet(who.sheet.traits)
    return _with_the_sheet(who.sheet.traits, *who.effects, *passing)


@by_identities
def _with_the_sheet(traits: tuple[Trait, ...], *others: Effect | Held) -> Sources:
    effects = [it for it in others if isinstance(it, Effect)]
    rows = [it for it in others if isinstance(it, Held)]
    called = {it.name for it in effects if it.kind == "called"}
    return _index(effects, [*rows, *holdings.own(traits)[None]], called)


@by_identity
def _on_the_sheet(traits: tuple[Trait, ...]) -> Sources:
    return _index((), holdings.own(traits)[None], set())


def _counted(effects: Sequence[Effect]) -> Iterable[Effect]:
    """Of several Doff Bonuses, only the largest counts."""
    doffs = [it for it in effects if it.kind == "doff"]
    if len(doffs) < 2:
        return effects
    largest = max(doffs, key=lambda it: it.changes)
    return [it for it in effects if it.kind != "doff" or it is largest]


def _index(effects: Sequence[Effect], rows: Iterable[Held], called: set[str]) -> Sources:
    changes, switches = found = Sources({}, {})
    for effect in _counted(effects):
        whole = [(stat, Quantity(number)) for stat, number in effect.changes]
        for stat, amount in (*whole, *effect.amounts):
            changes[stat] = (*changes.get(stat, ()), (effect, amount))
        for switch in effect.switches:
            switches[switch] = (*switches.get(switch, ()), effect)
    for held in rows:
        trait = held.trait
        if trait.when or (trait.optional and trait.name not in called):
            continue
        for stat, amount in trait.modify:
            changes[stat] = (*changes.get(stat, ()), (held, amount))
        for switch in trait.switch:
            switches[switch] = (*switches.get(switch, ()), held)
    return found

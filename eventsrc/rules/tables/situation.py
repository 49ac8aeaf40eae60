"""The rows that come from how the fight stands, and from where a character is."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from eventsrc.model import house_numbers
from eventsrc.model.amounts import Modifier, Quantity
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.names import titled
from eventsrc.rules.geometry.height import is_in_the_clear
from eventsrc.rules.tables import (
    book,
    lighting,
    modifiers,
    sizes,
    surroundings,
    thresholds,
    weapons,
)
from eventsrc.rules.tables.modifiers import Row
from eventsrc.rules.tables.weathers import WEATHERS

Switched = Callable[[str], Row | None]


class Setting(NamedTuple):
    """What a character's size and surroundings give. It is the same for each of their stats."""

    rows: tuple[Row, ...]
    lights: list[str]


def rows(state: Battlefield, who: Character, switched: Switched) -> Iterator[Row]:
    if who.effects and (power := who.effects_of("power")):
        yield modifiers.POWER._replace(times=len(power))
    for threshold in who.failed:
        yield from _failed(state, titled(threshold), switched)
    wielded = who.sheet.gear and who.sheet.equipped("weapon")
    if wielded and not switched("no-weapon-penalty"):
        yield weapons.untrained(wielded[0])
    if who.diminished:
        each = _penalty(book.of(state), house_numbers.DEFENSE_PENALTY, "dodge", "")
        yield each._replace(label="Diminishing Defense", times=who.diminished)


def setting(state: Battlefield, who: Character, against: str = "") -> Setting:
    return Setting(tuple(_of_the_setting(state, who)), lighting.lights(state, who, against))


def _of_the_setting(state: Battlefield, who: Character) -> Iterator[Row]:
    yield from sizes.skill_rows(who)
    if is_in_the_clear(state, who):
        return
    environments = surroundings.environments(state, who)
    yield from (row for name, row in modifiers.ENVIRONMENTS.items() if name in environments)
    if "obscured" in surroundings.qualities(state, who):
        yield modifiers.OBSCURED
    if "bog" in environments and surroundings.breathes(who):
        yield modifiers.BOG_FUMES._replace(
            times=2 if "injured" in thresholds.under(state, who) else 1
        )
    for name in surroundings.weather(state, who):
        yield Row(WEATHERS[name].title, WEATHERS[name].rule, WEATHERS[name].mods)


def _failed(state: Battlefield, label: str, switched: Switched) -> Iterator[Row]:
    if not switched("no-threshold-stress"):
        yield modifiers.STRAINED._replace(label=label)
    if switched("no-threshold-penalty"):
        return
    penalty = _penalty(book.of(state), house_numbers.THRESHOLD_PENALTY, "combat", "bT")
    if doubler := switched("double-threshold-penalty"):
        yield penalty._replace(label=f"{label}, {doubler.label}", times=2)
    else:
        yield penalty._replace(label=label)


@lru_cache(maxsize=256)
def _penalty(rules: book.Rulebook, number: house_numbers.Number, stat: str, unit: str) -> Row:
    taken = Modifier(stat, Quantity(-rules.numbers[number], unit=unit))
    return Row("", number.rule, (taken,), house=rules.numbers.house(number))

"""The rows that come from how the fight stands, and from where a character is."""

from collections.abc import Callable, Iterator

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.names import titled
from eventsrc.rules.geometry.height import is_in_the_clear
from eventsrc.rules.tables import modifiers, surroundings, thresholds
from eventsrc.rules.tables.modifiers import Row
from eventsrc.rules.tables.weathers import WEATHERS

Switched = Callable[[str], Row | None]


def rows(state: Battlefield, who: Character, switched: Switched) -> Iterator[Row]:
    if who.effects and (power := who.effects_of("power")):
        yield modifiers.POWER._replace(times=len(power))
    for threshold in who.failed:
        yield from _failed(titled(threshold), switched)
    if who.diminished:
        yield modifiers.DIMINISHED._replace(times=who.diminished)
    if is_in_the_clear(state, who):
        return
    environments = surroundings.environments(state, who)
    yield from (row for name, row in modifiers.ENVIRONMENTS.items() if name in environments)
    if "obscured" in surroundings.qualities(state, who):
        yield modifiers.OBSCURED
    if "bog" in environments and surroundings.breathes(who):
        yield modifiers.BOG_FUMES._replace(times=2 if "injured" in thresholds.under(who) else 1)
    for name in surroundings.weather(state, who):
        yield Row(WEATHERS[name].title, WEATHERS[name].rule, WEATHERS[name].mods)


def _failed(label: str, switched: Switched) -> Iterator[Row]:
    if not switched("no-threshold-stress"):
        yield modifiers.STRAINED._replace(label=label)
    if switched("no-threshold-penalty"):
        return
    if doubler := switched("double-threshold-penalty"):
        yield modifiers.FAILED_THRESHOLD._replace(label=f"{label}, {doubler.label}", times=2)
    else:
        yield modifiers.FAILED_THRESHOLD._replace(label=label)

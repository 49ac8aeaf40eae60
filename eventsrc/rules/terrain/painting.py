"""Laying ground, environment, weather and light on Squares."""

import re
from collections.abc import Iterable, Mapping

from eventsrc import names
from eventsrc.commands import Paint
from eventsrc.errors import Ambiguous, Malformed, Refused, WayOut
from eventsrc.events import ZonePainted
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import ARC
from eventsrc.model.feature import MATERIALS
from eventsrc.model.rule import Rule
from eventsrc.model.squares import Block, Square, as_blocks
from eventsrc.model.zone import ALL_WEATHER, Zone
from eventsrc.rules.character import rolls
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables.modifiers import ENVIRONMENTS, LIGHTS
from eventsrc.rules.tables.weathers import FAMILY_SKILLS, TIERED_KINDS, WEATHERS


def paint(scene: Scene, command: Paint) -> None:
    state = scene.state
    if (command.area or command.spots) and not state.settings.grid:
        reason = "This encounter has no grid, so leave out the Squares."
        if command.layer == "environment":
            raise Malformed(reason, way_out=WayOut("For one character", "set WHO environment NAME"))
        raise Malformed(reason)
    if len(state.zones) >= limits.ZONES or len(command.area) > limits.ZONES:
        raise Refused(f"A Battlefield holds {limits.ZONES:,} painted zones at most.")
    corners = [corner for block in command.area for corner in block.corners]
    occupancy.check_on_map(state, [*corners, *command.spots])
    if command.layer == "weather":
        _weather(scene, command)
    elif command.layer == "ground":
        scene.emit(ZonePainted(_ground(command)), Rule.HARDNESS)
    else:
        rows = ENVIRONMENTS if command.layer == "environment" else LIGHTS
        name = _named(command.name, {name: row.label for name, row in rows.items()}, command.layer)
        area = command.area
        if command.remove:
            name, area = next(iter(rows)), _covered_by(state, command, name, rows[name].label)
        zone = Zone(command.layer, name, area, maker=command.by)
        scene.emit(ZonePainted(zone), rows[name].rule)


def weather_named(word: str) -> str:
    plain = {name: w.title for name, w in WEATHERS.items() if not w.tier} | {"clear": "Clear"}
    word = names.folded(word)
    if tiered := re.fullmatch(r"([a-z]+)(?:-?:-?|-)([0-9]+)", word):
        kind = names.resolve(tiered[1], TIERED_KINDS, "weather with tiers called")
        if f"{kind}:{tiered[2]}" not in WEATHERS:
            raise _needs_a_tier(kind)
        return f"{kind}:{tiered[2]}"
    if word in FAMILY_SKILLS:
        forms = [name for name, weather in WEATHERS.items() if weather.family.rstrip(":") == word]
        raise Ambiguous(f"Say which form of {word}: {names.listed(forms, 'or')}.")
    if names.candidates(word, [*plain, *plain.values()]):
        return _named(word, plain, "weather")
    if kinds := names.candidates(word, TIERED_KINDS):
        raise _needs_a_tier(kinds[0])
    raise Malformed(
        f"{names.unknown(word, plain, 'weather')} These carry a tier from 1 to 3, "
        f"like tornado:2: {names.listed(TIERED_KINDS)}. Give one weather to each command."
    )


def _needs_a_tier(kind: str) -> Malformed:
    return Malformed(f"That weather carries its tier: {kind}:1, {kind}:2 or {kind}:3.")


def _squares(state: Battlefield, area: Iterable[Block]) -> set[Square]:
    return {square for block in area or (state.bounds,) for square in block.squares()}


def _covered_by(state: Battlefield, command: Paint, name: str, title: str) -> tuple[Block, ...]:
    """Where one environment or light lies, so that taking it away leaves the others be."""
    found: set[Square] = set()
    everywhere = False
    for zone in state.zones:
        if zone.layer != command.layer:
            continue
        if zone.name == name:
            found |= _squares(state, zone.area)
            everywhere |= not zone.area
        elif found:
            found -= _squares(state, zone.area)
            everywhere = False
    found &= _squares(state, command.area)
    if not found:
        raise Refused(f"There is no {title} to take away{' there' if command.area else ''}.")
    return command.area if everywhere else as_blocks(found)


def _named(word: str, titles: Mapping[str, str], what: str) -> str:
    """By its short name, or by the rulebook's."""
    by_title = {title: name for name, title in titles.items()}
    if not names.candidates(word, titles) and names.candidates(word, by_title):
        return by_title[names.resolve(word, by_title, what)]
    return names.resolve(word, titles, what)


def _ground(command: Paint) -> Zone:
    if command.remove:
        raise Malformed(
            "Ground cannot be taken away.",
            way_out=WayOut("Lay another over it, like", "ground sand"),
        )
    ranks = [str(rank) for rank in range(max(MATERIALS.values()) + 1)]
    name = names.resolve(command.name, [*MATERIALS, *ranks], "material or Hardness")
    if name in ranks:
        return Zone("ground", "", command.area, int(name))
    return Zone("ground", name, command.area, MATERIALS[name])


def _weather(scene: Scene, command: Paint) -> None:
    name, area = weather_named(command.name), command.area
    ends: tuple[str, ...]
    if command.remove and name not in ("clear", *(zone.name for zone in scene.state.zones)):
        raise Refused(
            f"There is no {name} weather to end.",
            way_out=WayOut("To end them all", "weather clear"),
            rule=Rule.WEATHER,
        )
    if name == "clear" or command.remove:
        ends = (ALL_WEATHER if name == "clear" else name,)
        scene.emit(ZonePainted(Zone("weather", "", area, ends=ends)), Rule.WEATHER)
        return
    weather = WEATHERS[name]
    ends = (ALL_WEATHER,) if name == "sunny" else (*weather.replaces, "sunny")
    spots = tuple(sorted(set(command.spots)))
    if spots and name != "volcanic" and weather.family != "tornado:":
        raise Malformed("Only Volcanic weather and a Tornado have Squares of their own.")
    if weather.family == "tornado:" and len(spots) > 1:
        raise Malformed("A Tornado has one epicentre. Give --at a single Square.")
    if scene.state.settings.grid and not spots:
        if name == "volcanic":
            spots = _magma(scene, sorted(_squares(scene.state, area)))
        elif weather.family == "tornado:":
            spots = ((area or (scene.state.bounds,))[0].middle,)
    zone = Zone("weather", name, area, ends=ends, maker=command.by, spots=spots)
    if name == "volcanic" and (stray := [spot for spot in spots if not zone.covers(spot)]):
        raise Malformed(f"Magma lies inside its weather, and {stray[0]} is outside that area.")
    scene.emit(ZonePainted(zone), weather.rule)


def _magma(scene: Scene, squares: list[Square]) -> tuple[Square, ...]:
    dice = rolls.several(2, 10, "magma")
    count = rolls.amount(scene, ARC, "magma", "the number of magma Squares", dice, Rule.MAGMA).total
    return tuple(sorted(rolls.pick(scene, squares, count, "placement", "magma", Rule.MAGMA)))

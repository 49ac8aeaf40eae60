"""The weather, environment and light that bear on one character, after what they can ignore."""

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.zone import Zone
from eventsrc.rules.geometry.height import OUTER_SPACE, environment_of
from eventsrc.rules.geometry.occupancy import LONG_RANGE, distance
from eventsrc.rules.tables.weathers import WEATHERS

_ABOVE_THE_WEATHER = (*OUTER_SPACE, "high-sky")
_BRIGHTER = {"pitch-black": "dark", "dark": "normal"}
POOR_SIGHT = ("limited-sight", "no-sight")


def environment(state: Battlefield, who: Character) -> str:
    """Apparel, or any other immunity, makes an environment as good as Standard."""
    found = environment_of(state, who)
    general = "space" if found in OUTER_SPACE else found
    return "standard" if {found, general} & set(who.sheet.immune) else found


def breathes(who: Character) -> bool:
    return not who.has("unnatural")


def exposed_to(state: Battlefield, who: Character) -> dict[str, Zone]:
    """The weathers that can hurt this character, by name. Brace lowers a tiered one."""
    zones = state.weather_at(who.at)
    if not zones or environment_of(state, who) in _ABOVE_THE_WEATHER:
        return {}
    braced = max((int(effect.about) for effect in who.effects_of("brace")), default=0)
    found = {}
    for zone in zones:
        weather = WEATHERS[zone.name]
        immune = {zone.name, weather.family.rstrip(":")} & set(who.sheet.immune)
        if immune or (weather.ground_only and who.verticality):
            continue
        if not weather.tier:
            found[zone.name] = zone
        elif weather.tier > braced:
            found[f"{weather.family}{weather.tier - braced}"] = zone
    return found


def sheltered(who: Character, family: str) -> bool:
    return any(effect.about == family for effect in who.effects_of("shelter"))


def weather(state: Battlefield, who: Character) -> list[str]:
    """The weathers whose harmless effects apply too."""
    respite = bool(who.effects_of("respite"))
    return [
        name
        for name in exposed_to(state, who)
        if name == "sunny" or not (respite or sheltered(who, WEATHERS[name].family))
    ]


def light(state: Battlefield, who: Character, against: str = "") -> str:
    """Battle Grounds: Sight & Illumination. As a condition, poor sight is beyond any light."""
    name = _lit(state, who)
    own = [sight for sight in POOR_SIGHT if who.stacks(sight)]
    if own and name != "no-sight":
        name = own[-1]
    sensed = any(effect.about == against for effect in who.effects_of("sense"))
    return "normal" if sensed and name in POOR_SIGHT else name


def _lit(state: Battlefield, who: Character) -> str:
    name = state.zone_at("light", who.at).name
    if name == "normal" or name in who.sheet.immune:
        return "normal"
    if name not in POOR_SIGHT:
        return _BRIGHTER.get(name, name) if _glow_within(state, who, 1) else name
    if _glow_within(state, who, LONG_RANGE - 1):
        return "normal"
    return "limited-sight" if who.effects_of("aura") else name


def _glow_within(state: Battlefield, who: Character, squares: int) -> bool:
    return any(
        (distance(state, who, other) or 0) <= squares
        for other in state.standing()
        if any(effect.glows for effect in other.effects)
    )

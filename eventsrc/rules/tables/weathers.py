"""Every weather, as a row. Battle Grounds: Battle Weather, and the core rules' tiered six."""

from attrs import frozen

from eventsrc.model.rule import Rule
from eventsrc.rules.tables.modifiers import COMBAT_ROLLS, SPEEDS, STRIKE, Mod, halves


@frozen
class Weather:
    title: str
    rule: str
    family: str  # One Skill Check ignores a whole family.
    mods: tuple[Mod, ...] = ()
    hard: bool = False  # That check is at TN Hard.
    replaces: tuple[str, ...] = ()
    tier: int = 0
    ground_only: bool = False
    misleads: int = 0  # Fog: the highest face of the d10 that turns an attack aside.
    botch_range: int = 1


FAMILY_SKILLS = {
    "fog": "clairvoyance",
    "winds": "athletics",
    "rain": "perception",
    "cold": "survival",
    "hot": "survival",
}

_FREEZING = (Mod("regain", tier=-3), Mod("corporeal impulsive", tier=-1))
_SNOW = (Mod(SPEEDS, -2), Mod(f"{STRIKE} dodge", tier=-1))
_GALE = (Mod("defense", tier=-1), Mod("boosted_speed", -1))
_HURRICANE = (Mod("defense", tier=-2), Mod("boosted_speed", -3))

WEATHERS = {
    "sunny": Weather("Sunny Day", Rule.SUNNY, "sunny"),
    "light-fog": Weather("Light Fog", Rule.FOG, "fog", replaces=("thick-fog",), misleads=4),
    "thick-fog": Weather("Thick Fog", Rule.FOG, "fog", replaces=("light-fog",), misleads=8),
    "gale": Weather("Forceful Gale", Rule.WINDS, "winds", _GALE, replaces=("hurricane",)),
    "hurricane": Weather("Hurricane Winds", Rule.WINDS, "winds", _HURRICANE, True, ("gale",)),
    "downpour": Weather("Downpour", Rule.RAIN, "rain", (Mod(STRIKE, tier=-1),), False, ("storm",)),
    "storm": Weather("Storm", Rule.RAIN, "rain", (Mod(STRIKE, tier=-2),), True, ("downpour",)),
    "freezing": Weather("Freezing Temperatures", Rule.COLD, "cold", _FREEZING),
    "snow": Weather("Snow Fall", Rule.COLD, "cold", _SNOW, hard=True),
    "ice": Weather("Ice", Rule.ICE, "cold", ground_only=True),
    "heat": Weather("High Temperatures", Rule.HOT, "hot"),
    "volcanic": Weather("Volcanic", Rule.HOT, "hot", (Mod("steadfast", -2),), hard=True),
}

# What each point of tier takes away, what tier 2 adds, and what tier 3 adds.
_TIERED: dict[str, tuple[Mod | None, Mod | None, Mod | None]] = {
    "hot": (Mod("steadfast", -1), halves("soak"), None),
    "cold": (Mod("save", -1), halves("surgency"), None),
    "tornado": (Mod(f"{SPEEDS} defense", -2), halves("haste"), None),
    "storm": (None, halves("awareness"), None),
    "earthquake": (Mod("might", -1), halves("defense"), None),
    "vile": (None, None, Mod(COMBAT_ROLLS, base_tier=-1)),
}
TIERED_KINDS = tuple(_TIERED)
_TIERS = (1, 2, 3)


def _tiered(kind: str, tier: int) -> Weather:
    each, second, third = _TIERED[kind]
    mods = [each._replace(flat=each.flat * tier)] if each else []
    if second and tier >= 2:
        mods.append(second)
    if third and tier >= 3:
        mods.append(third)
    return Weather(
        f"{kind.title()} (tier {tier})",
        Rule.WEATHER_TIERS,
        f"{kind}:",
        tuple(mods),
        replaces=tuple(f"{kind}:{other}" for other in _TIERS if other != tier),
        tier=tier,
        ground_only=kind == "earthquake",
        botch_range=2 * tier if kind == "vile" else 1,
    )


WEATHERS |= {f"{kind}:{tier}": _tiered(kind, tier) for kind in _TIERED for tier in _TIERS}

"""What conditions, environments and light do to a character's numbers, as tables."""

from typing import NamedTuple

from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working


class Mod(NamedTuple):
    """A change to some stats or rolls: so much flat, per tier and per base tier, or a share."""

    stats: str  # Set apart by spaces.
    flat: int = 0
    tier: int = 0
    base_tier: int = 0
    quarters: int = 0  # Taken off the finished value.


class Row(NamedTuple):
    label: str
    rule: str
    mods: tuple[Mod, ...] = ()
    times: int = 1


def halves(stats: str) -> Mod:
    return Mod(stats, quarters=2)


def per_tier(amount: int, who: Character, label: str, rule: str) -> Working:
    """x(T)."""
    return _scaled(amount, who.tier, "tier", who, label, rule)


def per_base_tier(amount: int, who: Character, label: str, rule: str) -> Working:
    """x(bT)."""
    return _scaled(amount, who.base_tier, "base tier", who, label, rule)


def _scaled(amount: int, by: int, name: str, who: Character, label: str, rule: str) -> Working:
    shown = f"{label}, {abs(amount)} x {name} {by}" if by > 1 else label
    return Working().plus(amount * by, shown, who.name, rule)


SPEEDS = "speed boosted_speed"
COMBAT_ROLLS = "strike dodge parry wound"
STRIKE = "strike parry"  # A Parry is a Strike Roll.

PRONE_WITH_FLIGHT = Row("Prone", Rule.PRONE, (halves(f"{SPEEDS} haste awareness"),))
CONDITIONS = {
    "prone": Row("Prone", Rule.CONDITIONS, (halves(f"{SPEEDS} haste defense"),)),
    "guard-down": Row("Guard Down", Rule.CONDITIONS, (Mod("dodge parry", tier=-2),)),
    "shaken": Row("Shaken", Rule.CONDITIONS, (Mod(STRIKE, tier=-2),)),
    "slowed": Row("Slowed", Rule.CONDITIONS, (Mod(SPEEDS, quarters=1),)),
}
POWER = Row("Power", Rule.POWER_UP, (Mod(COMBAT_ROLLS, tier=1),))
FAILED_THRESHOLD = Row("failed threshold", Rule.THRESHOLDS, (Mod(COMBAT_ROLLS, base_tier=-1),))
DIMINISHED = Row("Diminishing Defense", Rule.DIMINISHING_DEFENSE, (Mod("dodge", -1),))

ENVIRONMENTS = {
    "standard": Row("Standard", Rule.ENVIRONMENT),
    "underwater": Row("Underwater", Rule.UNDERWATER, (Mod("speed", -1), Mod("boosted_speed", -2))),
    "upper-atmosphere": Row("Upper Atmosphere", Rule.UPPER_ATMOSPHERE),
    "space": Row("Space", Rule.SPACE),
    "bog": Row("Poisonous Bog", Rule.BOG),
    "soft": Row("Soft", Rule.SOFT),
    "lava": Row("Lava", Rule.LAVA),
    "magma": Row("Magma", Rule.LAVA),
}
OBSCURED = Row("Obscured", Rule.QUALITIES, (Mod(f"{STRIKE} dodge impulsive", base_tier=-2),))
BOG_FUMES = Row("Poisonous Bog", Rule.BOG, (Mod(COMBAT_ROLLS, base_tier=-1),))

_POOR_SIGHT = (Mod(f"{STRIKE} dodge", tier=-1),)
_DAZZLED = (Mod("awareness defense", base_tier=-2), Mod("perception", -2))
_BLIND = (halves("awareness defense perception"),)
LIGHTS = {
    "normal": Row("Normal", Rule.LIGHT_LEVELS),
    "limited-sight": Row("Limited Sight", Rule.SIGHT, _POOR_SIGHT),
    "no-sight": Row("No Sight", Rule.SIGHT, _POOR_SIGHT),
    "pitch-black": Row("Pitch Black", Rule.LIGHT_LEVELS, _BLIND),
    "dark": Row("Dark", Rule.LIGHT_LEVELS, _DAZZLED),
    "bright": Row("Bright", Rule.LIGHT_LEVELS, _DAZZLED),
    "blinding": Row("Blinding", Rule.LIGHT_LEVELS, _BLIND),
}

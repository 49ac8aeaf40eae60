"""The light that one character sees by, after torches, glows and auras."""

from eventsrc.model import house_numbers
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.squares import Square
from eventsrc.rules.geometry.height import scale
from eventsrc.rules.geometry.occupancy import distance
from eventsrc.rules.tables import book

POOR_SIGHT = ("limited-sight", "no-sight")
DARKNESS = ("pitch-black", "dark", *POOR_SIGHT)
TORCH_RADIUS = 3  # A torch lights a Standard Sphere.
_TORCH_MAGNITUDE = 1  # Standard, which sets how far up and down it reaches.
_BY_A_GLOW = {"pitch-black": "dark", "dark": "normal"}
_BY_A_TORCH = _BY_A_GLOW | {"normal": "bright", "bright": "blinding"}
_BY_A_TORCH |= {"no-sight": "limited-sight", "limited-sight": "normal"}
_WORST_FIRST = ("no-sight", "limited-sight", "pitch-black", "blinding", "dark", "bright", "normal")


def light(state: Battlefield, who: Character, against: str = "") -> str:
    """Of the lights on a body, the one that leaves it the least sight."""
    return lights(state, who, against)[0]


def lights(state: Battlefield, who: Character, against: str = "") -> list[str]:
    """Battle Grounds: Sight & Illumination. No light helps poor sight that is a condition."""
    painted = any(zone.layer in ("light", "torch") for zone in state.zones)
    if not painted and who.conditions.keys().isdisjoint(POOR_SIGHT):
        return ["normal"]
    own = [sight for sight in POOR_SIGHT if who.stacks(sight)]
    sensed = any(effect.about == against for effect in who.effects_of("sense"))
    found = set()
    for square in who.places:
        name = _lit(state, who, square)
        if own and name != "no-sight":
            name = own[-1]
        found.add("normal" if sensed and name in POOR_SIGHT else name)
    return sorted(found, key=_WORST_FIRST.index)


def torchlit(state: Battlefield, square: Square | None, level: int = 0) -> bool:
    """Without a grid, everybody on a level that a torch reaches is taken to be near it."""
    reach = scale(state).area_reach[_TORCH_MAGNITUDE]
    for torch in state.torches:
        blocks, height = torch.area, 0
        if not blocks:
            bearer = state.characters.get(torch.maker)
            if bearer is None or bearer.status == "fled":
                continue
            blocks, height = (bearer.footprint,) if bearer.footprint else (), bearer.verticality
        near = square is None or any(block.distance(square) <= TORCH_RADIUS for block in blocks)
        if near and abs(level - height) <= reach:
            return True
    return False


def glows(who: Character) -> bool:
    return any(effect.glows for effect in who.effects)


def _lit(state: Battlefield, who: Character, square: Square | None) -> str:
    name = state.zone_at("light", square).name
    if name not in who.sheet.immune and torchlit(state, square, who.verticality):
        name = _BY_A_TORCH.get(name, name)
    if name == "normal" or name in who.sheet.immune:
        return "normal"
    if name not in POOR_SIGHT:
        return _BY_A_GLOW.get(name, name) if _glow_within(state, who, 1) else name
    if _glow_within(state, who, book.of(state).numbers[house_numbers.LONG_RANGE] - 1):
        return "normal"
    return "limited-sight" if who.effects_of("aura") else name


def _glow_within(state: Battlefield, who: Character, squares: int) -> bool:
    return any(
        (distance(state, who, other) or 0) <= squares for other in state.standing() if glows(other)
    )

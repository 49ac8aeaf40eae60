"""Height, by the Flight page or by the High Environments. The option is chosen here alone."""

from attrs import frozen

from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.character import Character
from eventsrc.model.squares import Square
from eventsrc.model.zone import QUALITIES

SKY_ABOVE = 8
HIGHEST = 1_000
HIGH_ENVIRONMENTS = ("low-sky", "high-sky", "local-space", "deep-space")
OUTER_SPACE = ("space", "local-space", "deep-space")
_AROUND = ("environment", "quality", "weather")
_GROUND_ONLY = ("magma", "lava", "submerged", "underwater", "bog", "mire", "soft")
WORST_FIRST = (
    *OUTER_SPACE,
    *_GROUND_ONLY,
    "upper-atmosphere",
    *HIGH_ENVIRONMENTS,
    "sky",
    "standard",
)


@frozen
class Scale:
    by_rank: bool
    squares: int  # The distance that one level adds.
    area_reach: tuple[int, ...]  # Levels up and down that an area reaches, by Magnitude.
    top: int


_VERTICALITY = Scale(by_rank=False, squares=1, area_reach=(0, 1, 2, 3, 4), top=HIGHEST)
_RANKS = Scale(by_rank=True, squares=8, area_reach=(0, 0, 1, 1, 2), top=len(HIGH_ENVIRONMENTS))


def scale(state: Battlefield) -> Scale:
    return _VERTICALITY if state.settings.flight else _RANKS


def ceiling(state: Battlefield) -> int:
    roof, top = state.settings.ceiling, scale(state).top
    return top if roof is None else min(roof, top)


def levels(state: Battlefield, body: Body) -> range:
    """The levels that a body fills. No Feature is so tall that it leaves its High Environment."""
    return range(body.verticality, body.verticality + (body.height if state.settings.flight else 1))


def gap(one: range, other: range) -> int:
    return max(0, one.start - other[-1], other.start - one[-1])


def environment_of(state: Battlefield, who: Character) -> str:
    """Return the most severe of the environments that a character is in."""
    return environments_of(state, who)[0]


def is_in_the_clear(state: Battlefield, who: Character) -> bool:
    """Whether they stand in no painted environment or weather, so lookups can be skipped."""
    if who.verticality or who.environment:
        return False
    for zone in state.zones:
        if zone.layer in _AROUND and any(map(zone.covers, who.places)):
            return False
    return True


def environments_of(state: Battlefield, who: Character) -> list[str]:
    if is_in_the_clear(state, who):
        return ["standard"]
    found = {name for square in who.places for name in environments_at(state, who, square)}
    return sorted(found, key=WORST_FIRST.index)


def environments_at(state: Battlefield, who: Character, square: Square | None) -> tuple[str, ...]:
    """List the environments over a Square at their height. A Sky can be Upper Atmosphere."""
    painted = painted_under(state, who, square)
    if not who.verticality or painted == "space":
        return (painted,)
    if scale(state).by_rank:
        high = HIGH_ENVIRONMENTS[min(who.verticality, len(HIGH_ENVIRONMENTS)) - 1]
        thin = painted == "upper-atmosphere" and high not in OUTER_SPACE
        return (painted, high) if thin else (high,)
    if who.verticality >= state.settings.space:
        return ("space",)
    if painted == "upper-atmosphere":
        return (painted,)
    if who.verticality > SKY_ABOVE:
        return ("sky",)
    return ("standard" if painted in _GROUND_ONLY else painted,)


def painted_under(state: Battlefield, who: Character, square: Square | None) -> str:
    """The environment at level 0. One that the ARC gave the character comes first."""
    if who.environment and who.environment not in QUALITIES:
        return who.environment
    return state.zone_at("environment", square).name

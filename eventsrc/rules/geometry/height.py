"""Height, by the Flight page or by the High Environments. The option is chosen here alone."""

from attrs import frozen

from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.character import Character

SKY_ABOVE = 8
HIGHEST = 1_000
HIGH_ENVIRONMENTS = ("low-sky", "high-sky", "local-space", "deep-space")
OUTER_SPACE = ("space", "local-space", "deep-space")
_GROUND_ONLY = ("underwater", "bog")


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
    painted = who.environment or state.zone_at("environment", who.at).name
    if not who.verticality or painted == "space":
        return painted
    if scale(state).by_rank:
        return HIGH_ENVIRONMENTS[min(who.verticality, len(HIGH_ENVIRONMENTS)) - 1]
    if who.verticality >= state.settings.space:
        return "space"
    if painted == "upper-atmosphere":
        return painted
    if who.verticality > SKY_ABOVE:
        return "sky"
    return "standard" if painted in _GROUND_ONLY else painted

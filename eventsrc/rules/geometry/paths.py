"""The way that a character takes by choice: short, and if Speed allows, safe."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.feature import Feature
from eventsrc.model.squares import COMPASS, Block, Square
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.geometry.height import scale

Path = tuple[Square, ...]
Remaining = Callable[[Square], int]  # The fewest steps that could be left from a Square.

_HAZARDS = ("bog", "underwater", "lava", "magma", "aflame", "electrified", "frozen", "poisonous")


def threatens(state: Battlefield, enemy: Character, size: int, at: Square, level: int) -> bool:
    """Whether a body there would be in the enemy's Melee Range."""
    return _menaced(state, enemy, size, level).holds(at)


def _menaced(state: Battlefield, enemy: Character, size: int, level: int) -> Block:
    """Where the corner of such a body would be within it."""
    reach = enemy.reach - abs(enemy.verticality - level) * scale(state).squares
    if reach < 0 or enemy.footprint is None:
        return Block(1, 1, 0, 0)
    near = enemy.footprint.grown(reach)
    return near._replace(west=near.west - size + 1, north=near.north - size + 1)


def opponents(state: Battlefield, who: Character) -> list[Character]:
    return [other for other in state.standing() if not who.is_ally(other)]


class Terrain:
    """One level of the Battlefield, as one character can cross it."""

    def __init__(self, state: Battlefield, who: Character, level: int) -> None:
        self._state, self._size, self._level = state, who.size, level
        self._taken = occupancy.filled(state, range(level, level + 1), who.name)
        self._threats: defaultdict[Square, set[str]] = defaultdict(set)
        for enemy in opponents(state, who) if state.started else ():
            for square in _menaced(state, enemy, self._size, level).within(state.bounds).squares():
                self._threats[square].add(enemy.name)
        self.free = cache(self._free)
        self._walled = cache(self._is_walled)
        self._hazard = cache(self._is_hazard)
        self._harmful = cache(self._is_harmful)

    def can_step(self, origin: Square, to: Square) -> bool:
        """No step passes diagonally between two Features."""
        return self.free(to) and not (
            self._walled(Square(to.x, origin.y)) and self._walled(Square(origin.x, to.y))
        )

    def route(self, origin: Square, remaining: Remaining, speed: int) -> Path | None:
        bounds = self._state.bounds
        within = min(max(speed, remaining(origin)), bounds.columns + bounds.rows)
        safe = self._search(origin, remaining, within, wary=True)
        if safe is not None:
            return safe
        return self._search(origin, remaining, bounds.columns * bounds.rows, wary=False)

    def _search(
        self, origin: Square, remaining: Remaining, most: int, *, wary: bool
    ) -> Path | None:
        """Breadth first, one length at a time. A Square is taken up again only by a safer way."""
        safest = {origin: 0}
        layers: list[dict[Square, tuple[int, int, Square]]] = [{origin: (0, 0, origin)}]
        best: tuple[int, int, int, Square] | None = None
        while layers[-1]:
            steps = len(layers) - 1
            for at, (risk, turns, _) in layers[-1].items():
                if not remaining(at) and (best is None or (risk, steps, turns) < best[:3]):
                    best = (risk, steps, turns, at)
            if best and not best[0]:
                break
            layer: dict[Square, tuple[int, int, Square]] = {}
            for at, (risk, turns, _) in layers[-1].items():
                for east, south in COMPASS.values():
                    to = Square(at.x + east, at.y + south)
                    if safest.get(to, risk + 1) <= risk or not self.can_step(at, to):
                        continue
                    if wary and steps + 1 + remaining(to) > most:
                        continue
                    way = (risk + (wary and self._risk(at, to)), turns + abs(east * south), at)
                    if way[0] < safest.get(to, way[0] + 1) and way[:2] < layer.get(to, _WORST)[:2]:
                        layer[to] = way
            safest.update((at, way[0]) for at, way in layer.items())
            layers.append(layer)
        return None if best is None else _traced(layers[1 : best[1] + 1], best[3])

    def _risk(self, origin: Square, to: Square) -> int:
        provoked = len(self._threats[origin] - self._threats[to])
        return provoked + 1 if self._hazard(to) else provoked

    def _free(self, at: Square) -> bool:
        body = occupancy.footprint(at, self._size)
        on_map = all(map(self._state.bounds.holds, body.corners))
        return on_map and not any(square in self._taken for square in body.squares())

    def _is_walled(self, at: Square) -> bool:
        squares = occupancy.footprint(at, self._size).squares()
        return any(isinstance(self._taken.get(square), Feature) for square in squares)

    def _is_hazard(self, at: Square) -> bool:
        squares = occupancy.footprint(at, self._size).squares()
        return not self._level and any(map(self._harmful, squares))

    def _is_harmful(self, square: Square) -> bool:
        state = self._state
        zones = (state.zone_at("environment", square), *state.qualities_at(square))
        return any(zone.name in _HAZARDS for zone in zones) or bool(state.magma_at(square))


_WORST = (1 << 30, 0, Square(0, 0))


def _traced(layers: Sequence[dict[Square, tuple[int, int, Square]]], end: Square) -> Path:
    path = []
    for layer in reversed(layers):
        path.append(end)
        end = layer[end][2]
    return tuple(reversed(path))

"""Lines between Squares, as a map-maker draws them, turned into the Squares that block the way.

A Feature fills Squares, so each wall has to take one side. It takes the roomier one: the outside
of a building, or the hall beside a corridor. What that blocks is opened again in `passages`.
"""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from cli.importing.maps.rooms import Edge, Rooms, edge
from eventsrc.model.squares import SIDES, Block, Heading, Square

_ROOMY = 30
_NARROW = 2
_ON_THE_LINE = 0.15  # How far a wall may stray from a line of the grid and still count as on it.


class _Width(NamedTuple):
    """The space on one side of a wall. The side that compares greater gives up a Square."""

    squares: float
    clear_of_doors: bool


def placed(rooms: Rooms) -> dict[Edge, Square]:
    """The Square that is filled for each step that a line cuts."""
    bounds, cuts = rooms.bounds, rooms.cuts
    doorsteps = {side for it in rooms.crossings for side in it.sides}
    widths = _widths(bounds, cuts, doorsteps)
    # The rooms with open floor or a door. Any other is the inside of a thick wall or a pillar.
    lived_in = {
        room for at, room in rooms.of.items() if at in doorsteps or len(rooms.steps[at]) == 8
    }

    def taken(step: Edge) -> Square:
        on_map = [square for square in step if bounds.holds(square)]
        if len(on_map) == 1:
            return on_map[0]
        before, after = widths[step]
        under, roomier = cuts[step] > 0, after >= before
        corridor = widths[step][under].squares <= _NARROW and rooms.of[step[under]] in lived_in
        return step[roomier if corridor or abs(cuts[step]) <= _ON_THE_LINE else under]

    return {step: taken(step) for step in cuts}


def with_corners(rooms: Rooms, filled: set[Square]) -> set[Square]:
    def walled(square: Square) -> int:
        return sum(edge(square, square.shifted(side)) in rooms.cuts for side in SIDES)

    blocked = set(filled)
    for pair in _corners(rooms.bounds, rooms.cuts):
        if blocked.isdisjoint(pair):
            blocked.add(min(pair, key=walled))
    return blocked


def _widths(
    bounds: Block, cuts: dict[Edge, float], doorsteps: set[Square]
) -> dict[Edge, list[_Width]]:
    """The space on both sides, equal all along a straight wall so that it stays on one side."""
    found: dict[Edge, list[_Width]] = {}
    for first in sorted(cuts):
        if first in found:
            continue
        across = first[0].heading_to(first[1])
        along, run = Heading(across.south, across.east), [first]
        while (step := (run[-1][0].shifted(along), run[-1][1].shifted(along))) in cuts:
            run.append(step)
        # The median ignores a gap in the opposite wall.
        widths = [
            _Width(
                median(_clearance(bounds, cuts, step[side], way) for step in run),
                doorsteps.isdisjoint(step[side] for step in run),
            )
            for side, way in enumerate((across.reversed(), across))
        ]
        found |= dict.fromkeys(run, widths)
    return found


def _clearance(bounds: Block, cuts: dict[Edge, float], at: Square, way: Heading) -> int:
    """How many Squares lie before the next wall. With no wall, the space counts as roomy."""
    for squares in range(1, _ROOMY):
        if not bounds.holds(at):
            break
        if edge(at, at := at.shifted(way)) in cuts:
            return squares
    return _ROOMY


def _corners(bounds: Block, cuts: dict[Edge, float]) -> Iterator[Edge]:
    """Diagonal neighbours with a wall across both ways round: a corner to fill."""
    for square in sorted({square for step in cuts for square in step if bounds.holds(square)}):
        for east in (-1, 1):
            for south in (-1, 1):
                across = Square(square.x + east, square.y + south)
                ways = Square(across.x, square.y), Square(square.x, across.y)
                if bounds.holds(across) and all(
                    edge(square, way) in cuts or edge(way, across) in cuts for way in ways
                ):
                    yield square, across

"""Seeded drawings of buildings, each of which knows what it joins."""

from itertools import accumulate, pairwise, product
from math import ceil, cos, dist, radians, sin
from random import Random

from eventsrc.model.squares import Square
from tests.importing.maps import uvtt

SHUT = ("wall", "wall", "wall", "window")
BROAD = ("wide door", "double door", "door in a frame")
CLOSED = ("door", "narrow door", "door in an open portal", "door on a wall", *BROAD)
OPEN = ("nothing", "gap", "open door")
MARGIN = 3


class FloorPlan:
    """Cells in rows and columns, turned and shifted. A cell a Square across is a corridor."""

    def __init__(self, seed, cramped=False):
        self._dice = dice = Random(seed)
        self._xs, self._ys = (list(accumulate(self._widths(cramped), initial=0)) for _ in "xy")
        self._turn = radians(dice.choice([0, 0, 0, 45, dice.uniform(0, 90)]))
        self._shift = (0, 0)
        corners = [self._point(x, y) for x in (0, self._xs[-1]) for y in (0, self._ys[-1])]
        off_grid = dice.choice([(0, 0), (0.5, 0.5), (dice.random(), dice.random())])
        axes = list(zip(*corners, strict=True))
        self._shift = [MARGIN + off - min(axis) for off, axis in zip(off_grid, axes, strict=True)]
        self.size = [ceil(max(axis) - min(axis)) + 2 * MARGIN + 1 for axis in axes]
        self.walls, self.doors, self.ways = [], [], []
        self.cells = list(product(range(len(self._xs) - 1), range(len(self._ys) - 1)))
        for (i, x), (j, y) in product(enumerate(self._xs), enumerate(self._ys)):
            if j + 1 < len(self._ys):
                self._side((i - 1, j), (i, j), (x, y), (0, 1), self._ys[j + 1] - y)
            if i + 1 < len(self._xs):
                self._side((i, j - 1), (i, j), (x, y), (1, 0), self._xs[i + 1] - x)

    def text(self):
        origin = self._dice.choice([(0, 0), (46, 41), (-7, 2.5)])
        if self.doors and self._dice.random() < 0.2:
            return uvtt(self.size, [], self.doors, origin, objects=self.walls)
        return uvtt(self.size, self.walls, self.doors, origin)

    def places(self):
        """The Squares of each room, from its middle outward, and one outdoors."""
        found = {"outdoors": [Square(1, 1)]}
        squares = list(product(range(1, self.size[0] + 1), range(1, self.size[1] + 1)))
        for i, j in self.cells:
            (west, east), (north, south) = self._xs[i : i + 2], self._ys[j : j + 2]
            if (across := min(east - west, south - north)) >= 3:
                x, y = self._point((west + east) / 2, (north + south) / 2)
                near = sorted((dist((x + 0.5, y + 0.5), at), at) for at in squares)
                found[i, j] = [Square(*at) for far, at in near if far < across / 2]
        return found

    def reach(self, place, kinds):
        found = [place]
        for here in found:
            for kind, *ends in self.ways:
                if kind in kinds and here in ends:
                    found += [end for end in ends if end not in found]
        return set(found)

    def _widths(self, cramped):
        if cramped:
            return [4, *self._dice.choices([1, 1, 2], k=3), 4]
        return [self._dice.choice(it) for it in ([3, 4, 5], [1, 1, 2, 4], [4, 4.5, 5])]

    def _point(self, x, y):
        c, s = cos(self._turn), sin(self._turn)
        return round(x * c - y * s + self._shift[0], 4), round(x * s + y * c + self._shift[1], 4)

    def _side(self, one, other, start, way, length):
        def at(along, aside=0):
            x, y = start
            return self._point(
                x + way[0] * along + way[1] * aside, y + way[1] * along + way[0] * aside
            )

        ends = [cell if cell in self.cells else "outdoors" for cell in (one, other)]
        kind = self._dice.choice(self._dice.choice([SHUT, SHUT, CLOSED, CLOSED, OPEN]))
        if kind in BROAD and length < 3:
            kind = "door"
        self.ways.append((kind, *ends))
        width = 2 if kind in ("wide door", "double door") else 1
        first = self._dice.choice([0, length - width, self._dice.uniform(0, length - width)])
        if kind == "door in a frame":
            first = self._dice.uniform(1, length - 2)
        last = first + width
        if kind in ("window", "narrow door"):
            first, last = first + 0.12, last - 0.12
        if kind in ("wall", "door on a wall"):
            self.walls.append([at(0), at(length)])
        elif kind != "nothing":
            self.walls += [[at(a), at(b)] for a, b in ((0, first), (last, length)) if a < b]
        if kind in ("window", "open door", "door in an open portal"):
            self.doors.append((at(first), at(last), False))
        if kind == "double door":
            self.doors += [(at(hinge), at(first + 1), True) for hinge in (first, last)]
        elif kind in CLOSED:
            self.doors.append((at(first), at(last), True))
        if kind == "door in a frame":
            frame = [at(first, -0.3), at(last, -0.3), at(last, 0.3), at(first, 0.3)]
            self.walls.append([*frame, frame[0]])


def dungeon(seed, side=30, doors=True):
    """Rooms cut in rock, each with a corridor to an earlier one. Gives a Square of each, too."""
    dice, cut, middles, ways = Random(seed), {}, [], set()
    for _ in range(side):
        columns, rows = dice.randint(3, 8), dice.randint(3, 8)
        x, y = dice.randint(1, side - columns - 1), dice.randint(1, side - rows - 1)
        cells = list(product(range(x, x + columns), range(y, y + rows)))
        if cut.keys().isdisjoint(cells):
            middles.append((x + columns // 2, y + rows // 2))
            cut |= dict.fromkeys(cells, middles[-1])
    for number, (x, y) in enumerate(middles[1:], 1):
        to_x, to_y = min(middles[:number], key=lambda it, at=(x, y): dist(it, at))
        route = [(n, y) for n in range(min(x, to_x), max(x, to_x) + 1)]
        bend = [(to_x, n) for n in range(min(y, to_y), max(y, to_y) + 1)]
        ways.update(pairwise(route), pairwise(bend))
        cut = dict.fromkeys(route + bend, "corridor") | cut
    walls, portals = [], []
    for x, y in product(range(side), repeat=2):
        for other, end in (((x - 1, y), (x, y + 1)), ((x, y - 1), (x + 1, y))):
            if cut.get(other) != cut.get((x, y)):
                if (other, (x, y)) not in ways:
                    walls.append([(x, y), end])
                elif doors:
                    portals.append(((x, y), end, True))
    return uvtt((side, side), walls, portals), [Square(x + 1, y + 1) for x, y in middles]

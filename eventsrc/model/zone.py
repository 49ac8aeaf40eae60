"""What is painted on Squares: ground, environment and its Qualities, weather, light, torches."""

from typing import Literal

from attrs import frozen

from eventsrc.model.effects import Until
from eventsrc.model.limits import Hardness
from eventsrc.model.squares import Block, Square

Layer = Literal["ground", "environment", "weather", "light"]

# A Quality is painted as an environment, and a torch as a light, but neither covers those up.
ZoneLayer = Literal[Layer, "quality", "torch"]

ALL_WEATHER = "*"
TORCH = "torch"
SHIFTS = {"darker": -1, "brighter": 1}  # Lights that are relative to the one beneath.
_LADDERS = (
    ("pitch-black", "dark", "normal", "bright", "blinding"),
    ("no-sight", "limited-sight", "normal"),
)
QUALITIES = (
    "aflame",
    "electrified",
    "frozen",
    "poisonous",
    "obscured",
    "bouncy",
    "dangerous",
    "glass",
    "metallic",
)


@frozen
class Zone:
    """Later zones lie over earlier ones. Weathers and Qualities combine, until one is ended.

    A torch stands on its area. With none, its maker carries it.
    """

    layer: ZoneLayer
    name: str  # Empty for bare Hardness, and for a zone that only ends another.
    area: tuple[Block, ...] = ()  # Empty: the whole Battlefield, however it grows.
    hardness: Hardness = 0
    ends: tuple[str, ...] = ()
    maker: str = ""
    spots: tuple[Square, ...] = ()  # Magma Squares, or a Tornado's epicentre.
    until: Until | None = None  # When it fades, and what lay under it shows again.

    def covers(self, square: Square | None) -> bool:
        if not self.area:
            return True
        if square is not None:
            for block in self.area:  # Much faster than `any` for so few blocks.
                if block.holds(square):
                    return True
        return False


def shifted(light: Zone, levels: int) -> Zone:
    ladder = next((it for it in _LADDERS if light.name in it), (light.name,))
    return Zone("light", ladder[max(0, min(ladder.index(light.name) + levels, len(ladder) - 1))])

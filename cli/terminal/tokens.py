"""The two columns and the colour that stand for each character, on the map and in the roster."""

from typing import NamedTuple

from cli.terminal.ink import ink, padded, width
from eventsrc.model.battlefield import Battlefield
from projections.tokens import sides, tags

_COLOURS = ("cyan", "red", "green", "magenta", "yellow", "blue")


class Token(NamedTuple):
    tag: str
    colour: str

    def drawn(self, *, acting: bool = False) -> str:
        return ink(padded(self.tag, 2), f"bright_{self.colour}", bold=True, reverse=acting or None)


def tokens(state: Battlefield) -> dict[str, Token]:
    names = tuple(state.characters)
    dealt = zip(names, tags(names, _fits), sides(state, state.characters.values()), strict=True)
    return {name: Token(tag, _COLOURS[side % len(_COLOURS)]) for name, tag, side in dealt}


def _fits(tag: str) -> bool:
    return 0 < width(tag) <= 2

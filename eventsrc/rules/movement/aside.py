"""Battlefields: Character Collision. The Movement of one who gets out of the way."""

import re

from eventsrc.commands import Move
from eventsrc.commands.extras import Reply
from eventsrc.errors import Malformed, WayOut
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.squares import Square
from eventsrc.names import quoted
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.movement import flying, itinerary
from eventsrc.rules.tables import ki

_WORDS = re.compile(r"(?<!\S)(?:--)?(?:(boost|rapid)|(up|down) +([0-9]{1,3}))(?!\S)", re.IGNORECASE)
_EXAMPLE = WayOut(
    "Give a Square, `up N` or `down N`, then any of `boost` and `rapid`", "answer move F6"
)


def step(scene: Scene, who: Character, reply: Reply) -> None:
    if scene.state.settings.grid:
        scene.perform(_move(who, reply.argument))
    else:
        scene.remind(
            f"{who.name} is out of the way. To boost or fly in doing so: "
            f"move {quoted(who.name)} ... --free"
        )


def check(scene: Scene, who: Character, reply: Reply) -> None:
    state = scene.state
    if reply.option == "move" and state.settings.grid:
        move = _move(who, reply.argument)
        flying.check_move(scene, who, move)
        stops = itinerary.planned(scene, who, move).stops
        price = ki.spending(state, who, itinerary.cost(state, who, move, stops)).amount
        shortfall = ki.shortfall(state, who, price)
        scene.require(not shortfall, Rule.KI, shortfall)


def _move(who: Character, words: str) -> Move:
    """'F6', 'F6 boost', 'up 2', 'F6 down 1 rapid'."""
    said = {(flag or way).lower(): int(n or 1) for flag, way, n in _WORDS.findall(words)}
    where = _WORDS.sub("", words).strip()
    up, down = said.get("up", 0), said.get("down", 0)
    if not (where or up or down):
        raise Malformed(f"Say where {who.name} moves.", way_out=_EXAMPLE)
    if where and not Square.named(where):
        raise Malformed(f"'{where[:80]}' is not a Square.", way_out=_EXAMPLE)
    to = str(Square.parse(where)) if where else ""
    return Move(
        who.name, to, boost="boost" in said, rapid="rapid" in said, up=up, down=down, free=True
    )

"""Lay one set of changes to a character's gear over another, piece by piece and key by key."""

from typing import Any

from attrs import evolve, fields

from eventsrc.model.character import Sheet
from eventsrc.model.gear import Gear
from eventsrc.model.limits import GEAR
from eventsrc.rules.character import outfits
from eventsrc.rules.character.gear_words import ACCESSORIES, HANDS

_MOST_OF_AN_ITEM = 100


def merged(home: Sheet, before: Sheet, after: Sheet) -> tuple[Gear, ...]:
    """Change `home` as `before` changed into `after`. Wear and counts go by the difference."""
    if home.gear == before.gear:
        return after.gear
    held, was, now = ({it.name: it for it in sheet.gear} for sheet in (home, before, after))
    order = now | held if list(now) != list(was) else held | now
    found: list[Gear] = []
    for name in order:
        if name in held and name in was and name in now:
            piece = _piece(home, held[name], (before, was[name]), (after, now[name]))
        elif name in was:
            continue  # One side has removed the piece.
        else:
            piece = now.get(name) or held[name]
        found.append(evolve(piece, equipped=piece.equipped and _can_equip(found, piece)))
    return tuple(found[:GEAR])


def _piece(home: Sheet, held: Gear, before: tuple[Sheet, Gear], after: tuple[Sheet, Gear]) -> Gear:
    was, now = before[1], after[1]
    if was == now or not held.kind == was.kind == now.kind:
        return held if was == now else now
    changes: dict[str, Any] = {
        it.name: getattr(now, it.name)
        for it in fields(Gear)
        if getattr(was, it.name) != getattr(now, it.name)
    }
    changes["count"] = min(_MOST_OF_AN_ITEM, max(0, held.count + now.count - was.count))
    piece = evolve(held, **changes)
    most = home.soundness(piece)[1]
    left = max(0, most - max(0, _lost(home, held) + _lost(*after) - _lost(*before)))
    if piece.kind == "weapon":
        return evolve(piece, life=None if left == most else left)
    return evolve(piece, break_value=left)


def _lost(sheet: Sheet, piece: Gear) -> int:
    left, most = sheet.soundness(piece)
    return most - left


def _can_equip(others: list[Gear], piece: Gear) -> bool:
    """The two sides together may have broken a piece, or equipped more than there is room for."""
    if piece.broken or not piece.count:
        return False
    if piece.kind == "apparel":
        return piece.natural or outfits.room(tuple(others))[0] > 0
    room = HANDS if piece.kind == "weapon" else ACCESSORIES
    return sum(it.equipped and it.kind == piece.kind for it in others) < room

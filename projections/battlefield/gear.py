"""Weapons, Apparel and items."""

from attrs import evolve

from eventsrc import events as e
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.gear import Gear
from projections.battlefield.folding import absent, character_in, on


@on(e.GearEquipped, e.GearUnequipped)
def _gear_changed(state: Battlefield, event: e.GearEquipped | e.GearUnequipped) -> None:
    who, worn = character_in(state, event.who), isinstance(event, e.GearEquipped)
    piece = evolve(_piece(who, event.gear), equipped=worn)
    _keep(who, piece, on_top=worn and piece.kind == "apparel")


@on(e.GearDamaged, e.GearMended)
def _gear_worn(state: Battlefield, event: e.GearDamaged | e.GearMended) -> None:
    who = character_in(state, event.who)
    piece = _piece(who, event.gear)
    if piece.kind == "weapon":
        whole = event.left == who.sheet.soundness(piece)[1]
        _keep(who, evolve(piece, life=None if whole else event.left))
    else:
        # Natural Armor is worn again as soon as it mends.
        regrown = piece.natural and event.left > 0
        _keep(who, evolve(piece, break_value=event.left, equipped=piece.equipped or regrown))


@on(e.GearSpent)
def _gear_spent(state: Battlefield, event: e.GearSpent) -> None:
    who = character_in(state, event.who)
    _keep(who, evolve(_piece(who, event.gear), count=event.left))


def _piece(who: Character, name: str) -> Gear:
    for piece in who.sheet.gear:
        if piece.name == name:
            return piece
    raise absent(name)


def _keep(who: Character, piece: Gear, *, on_top: bool = False) -> None:
    gear = {it.name: it for it in who.sheet.gear if not (on_top and it.name == piece.name)}
    who.sheet = evolve(who.sheet, gear=tuple((gear | {piece.name: piece}).values()))

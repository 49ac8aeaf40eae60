"""A Weapon, Apparel or an item. Its wear is on the sheet, so that it outlasts a fight."""

from typing import Literal

from attrs import frozen

from eventsrc.model.limits import Amount, Count, Several, Word
from eventsrc.model.memo import by_identity
from eventsrc.model.technique import Foundation
from eventsrc.model.trait import Trait

GearKind = Literal["weapon", "apparel", "item"]
WeaponSize = Literal["small", "standard", "big"]
ApparelGrade = Literal["low", "standard", "high"]


@frozen
class Gear:
    name: Word
    kind: GearKind = "item"
    category: Word = ""
    equipped: bool = False
    count: Count = 1
    traits: tuple[Trait, ...] = ()
    # These fields are for a Weapon.
    foundation: Foundation = ""
    size: WeaponSize = "standard"
    life: Amount | None = None  # None while it is whole, so that it follows the maximum.
    max_life: Amount = 0  # 0: it follows its owner's Power Level.
    element: Word = ""  # An Elemental Tool's. Without one, it favors any attack made with it.
    # These fields are for Apparel.
    grade: ApparelGrade = "standard"
    natural: bool = False
    break_value: Count = 3
    max_break_value: Several = 3

    @property
    def broken(self) -> bool:
        return self.life == 0 or self.break_value == 0

    @property
    def is_consumable(self) -> bool:
        return self.kind == "item" and any(it.when == "use" for it in self.traits)

    @property
    def is_accessory(self) -> bool:
        return self.kind == "item" and any(it.when != "use" for it in self.traits)


@by_identity
def equipped_traits(gear: tuple[Gear, ...]) -> tuple[Trait, ...]:
    """List the own rows of the equipped pieces. A Quality that several share counts once."""
    found: list[Trait] = []
    for piece in gear:
        had = {it.name for it in found}
        found += [it for it in piece.traits if piece.equipped and it.name not in had]
    return tuple(found)

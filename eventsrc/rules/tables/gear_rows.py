"""The rows that a character has from their gear: each piece's Category, and its own Qualities."""

from eventsrc.model.character import Character
from eventsrc.model.gear import Gear
from eventsrc.model.memo import by_identity
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.tables import book, layers, weapons
from eventsrc.rules.tables.moment import Held, Moment


def held(who: Character, moment: Moment) -> tuple[Held, ...]:
    """List the rows of what is equipped. In an Armed attack, `armed` means with that Weapon."""
    gear = who.sheet.gear
    if not moment.says("kind", "armed"):
        return _equipped(gear)
    used = [it for it in gear if who.name == moment.actor and moment.says("weapon", it.name)]
    rest = [it for it in gear if it.equipped and it not in used]
    return _once([it for it in used if it.equipped], rest)


@by_identity
def of_piece(piece: Gear) -> tuple[Held, ...]:
    """List all the rows of one piece, whether or not it is equipped."""
    found = [Held(it, "traits", str(Rule.GEAR), gear=piece.name) for it in piece.traits]
    # A house has no Categories of its own, so the book's are the only ones.
    if entry := book.AS_PRINTED.entries("gear").get(piece.category):
        rows = book.AS_PRINTED.rows("gear", piece.category)
        rows = weapons.category_rows(piece) if piece.kind == "weapon" else rows
        found[:0] = (Held(it, "gear", entry.rule, gear=piece.name) for it in rows)
    return tuple(found)


@by_identity
def _equipped(gear: tuple[Gear, ...]) -> tuple[Held, ...]:
    return _once([it for it in gear if it.equipped], [])


def _once(whole: list[Gear], idle: list[Gear]) -> tuple[Held, ...]:
    """List the pieces' rows, counting a shared Quality once.

    The `idle` Weapons give no row that needs an Armed attack.
    """
    found: list[Held] = []
    every = (*whole, *idle)
    for piece in every:
        had = {it.trait.name for it in found}
        for row in of_piece(piece):
            layered = piece.kind == "apparel" and row.origin == "gear"  # Each layer counts.
            if layered and layers.is_covered(every, piece):
                continue
            unused = piece.kind == "weapon" and piece in idle and _needs_arming(row.trait)
            spends = piece.kind == "item" and row.trait.when == "use"  # Only `use` reads these.
            if (layered or row.trait.name not in had) and not (unused or spends):
                found.append(row)
    return tuple(found)


def _needs_arming(trait: Trait) -> bool:
    return any(it.fact == "kind" and "armed" in it.words and not it.negated for it in trait.tests)

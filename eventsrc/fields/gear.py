"""Convert between a piece of gear and its row."""

from collections.abc import Mapping
from typing import Any

from eventsrc import names
from eventsrc.errors import Malformed
from eventsrc.fields import inputs, kinds, layouts, tables, traits
from eventsrc.fields.field import Field, about, fields_of, read_row, values_of, written_row
from eventsrc.fields.kinds import Kind
from eventsrc.model import limits
from eventsrc.model.gear import Gear, GearKind

# The keys that only some kinds of gear take.
_ONLY_FOR: dict[str, tuple[GearKind, ...]] = {
    "category": ("weapon", "apparel"),
    **dict.fromkeys(("foundation", "size", "element", "life", "max_life"), ("weapon",)),
    **dict.fromkeys(("grade", "natural", "break_value", "max_break_value"), ("apparel",)),
}
_KINDS = {"weapon": "a Weapon", "apparel": "Apparel", "item": "an item"}
_USUAL = values_of(Gear(""))

FIELDS = fields_of(
    Gear,
    dict.fromkeys(("name", "kind", *_ONLY_FOR, "equipped", "count", "traits"), ""),
    name=kinds.NAME,
    category=kinds.optional(kinds.KEYWORD, "").among("gear"),
    element=kinds.optional(kinds.KEYWORD, "").among("elements"),
    life=kinds.number(limits.Amount),
    traits=traits.TRAITS,
)


def piece(row: Mapping[str, object]) -> Gear:
    given = read_row(row, FIELDS)
    if "name" not in given or "kind" not in given:
        raise Malformed('Gear needs a name and a kind, like name = "Cleaver", kind = "weapon".')
    for key, owners in _ONLY_FOR.items():
        if given["kind"] not in owners and given.get(key, _USUAL[key]) != _USUAL[key]:
            raise Malformed(f"{key} is not for {_KINDS[given['kind']]}. Leave it out.")
    found = Gear(**_implied(given) | given)
    if found.break_value > found.max_break_value:
        raise Malformed(f"break_value is above max_break_value of {found.max_break_value}.")
    if found.equipped and (found.broken or not found.count):
        raise Malformed("Gear that is broken or used up cannot be equipped. Change one.")
    return found


def _implied(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the defaults that depend on other keys."""
    most = given.get("max_break_value", max(given.get("break_value", 0), _USUAL["break_value"]))
    found = {"max_break_value": most, "break_value": most}
    if given.get("natural"):
        found |= {"category": "armor", "equipped": given.get("break_value") != 0}
    return found


def row_of(gear: Gear) -> dict[str, object]:
    values = values_of(gear)
    usual = _USUAL | _implied(values) | {"kind": None, "max_break_value": _USUAL["max_break_value"]}
    return written_row(values, usual, FIELDS)


def _gear(value: object) -> tuple[Gear, ...]:
    """Read a list of pieces, or a table of them by name."""
    found: dict[str, Gear] = {}
    for label, row in tables.labelled_rows(value, "gear", limits.GEAR):
        with about(label):
            new = piece(row)
            if found.setdefault(names.folded(new.name), new) is not new:
                raise Malformed("That name is given twice. Rename one, or give a count.")
    return tuple(found.values())


def with_entry(gear: tuple[Gear, ...], path: str, text: str) -> tuple[Gear, ...]:
    """Set a piece from a table in braces, or remove it. `Sprout.count` sets only that key."""
    rows = {names.folded(it.name): row_of(it) for it in gear}
    name, _, key = path.rpartition(".")
    if key in FIELDS and names.folded(path) not in rows:
        own = names.folded(names.resolve(name, (it.name for it in gear), "gear called"))
        rows[own][key] = FIELDS[key].from_text(text)
    elif text.casefold() == kinds.NONE:
        del rows[names.folded(names.resolve(path, (it.name for it in gear), "gear called"))]
    elif isinstance(row := tables.inline(text), dict):
        rows[names.folded(path)] = {"name": path} | row
    else:
        raise Malformed(f"Give {path} as a TOML table in braces, or none to take it out.")
    found: tuple[Gear, ...] = Field("gear", "", GEAR).read(list(rows.values()))
    return found


RECORD = inputs.Record(
    "gear",
    FIELDS,
    layouts.GEAR,
    required=("name", "kind"),
    kind_in="kind",
    only_for=_ONLY_FOR,
    title="Piece",
    name_in="name",
)
GEAR = Kind(
    _gear, tables.inline, lambda gear: list(map(row_of, gear)), inputs.ListOf(RECORD, limits.GEAR)
)

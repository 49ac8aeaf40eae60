"""Characters from the rows of a sheet, with where each of their numbers came from."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory, define, frozen

from cli.importing import cells, scores
from cli.importing.columns import ABILITIES, FIELDS, meaning, meanings
from cli.importing.sheet import Row, Sheet
from eventsrc import fields, names
from eventsrc.errors import Ambiguous, Malformed
from eventsrc.fields.field import about
from eventsrc.model import limits
from eventsrc.model.character import Recruit
from eventsrc.model.effects import Change

_SUMS = {"total", "totals", "subtotal", "sum", "average"}
# A sheet's total for a roll holds the stats that the engine adds to it.
_ROLLS = {"strike": ("haste", "awareness"), "dodge": ("defense",)}


@frozen
class Reading:
    """One row. It may stand for several alike."""

    line: int
    recruits: tuple[Recruit, ...]
    given: Mapping[str, Any]
    derived: Mapping[str, int]
    assumed: tuple[str, ...]


@define
class Roster:
    readings: list[Reading] = Factory(list)
    ignored: list[str] = Factory(list)
    skipped: list[str] = Factory(list)

    @property
    def recruits(self) -> tuple[Recruit, ...]:
        return tuple(recruit for reading in self.readings for recruit in reading.recruits)


def read(sheet: Sheet, team: str = "") -> Roster:
    """`team` is for those whose row names neither a team nor a Master."""
    with about(f"Line {sheet.header.line}"):
        columns = _columns(sheet.header)
    first_column = [
        row.cells[columns["name"]] for row in sheet.rows if row.cells[columns["name"] :]
    ]
    if len(columns) == 1 and sum(map(bool, map(meaning, first_column))) > 1:
        raise Malformed("It seems to hold a character in each column. Transpose it: one to a row.")
    roster = Roster(ignored=_ignored(sheet, columns))
    lines: dict[str, int] = {}
    for row in sheet.rows:
        with about(f"Line {row.line}"):
            if any(row.cells[len(sheet.header.cells) :]):
                raise Malformed(
                    "It has more cells than the header. Give each column a heading, "
                    'and put "quotes" around a cell that holds a comma.'
                )
            filled = {key: row.cells[n] for key, n in columns.items() if any(row.cells[n : n + 1])}
            if _is_remark(filled, sheet.header, columns):
                roster.skipped.append(f"{row.line} ({next(filter(None, row.cells))[:30]})")
                continue
            given = _given(filled, {key: sheet.header.cells[n] for key, n in columns.items()})
            roster.readings.append(_reading(row.line, given, team))
            for recruit in roster.readings[-1].recruits:
                name = recruit.sheet.name
                if (first := lines.setdefault(name.casefold(), row.line)) != row.line:
                    raise Malformed(f"{name} is on line {first} too. Give each their own name.")
        if len(lines) > limits.CHARACTERS:
            raise Malformed(f"It has more than {limits.CHARACTERS} characters, which is the limit.")
    if not lines:
        raise Malformed(f"No row under the header on line {sheet.header.line} has a character.")
    return roster


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for number, key in enumerate(meanings(header.cells)):
        if key and columns.setdefault(key, number) != number:
            first, heading = header.cells[columns[key]], header.cells[number]
            raise Ambiguous(f"The columns {first} and {heading} mean the same. Rename one.")
    return columns


def _ignored(sheet: Sheet, columns: Mapping[str, int]) -> list[str]:
    used = {number for row in sheet.rows for number, cell in enumerate(row.cells) if cell}
    return [
        " ".join(heading.split())[:40] or f"column {number + 1} (no heading)"
        for number, heading in enumerate(sheet.header.cells)
        if number not in columns.values() and (heading or number in used)
    ]


def _is_remark(filled: Mapping[str, str], header: Row, columns: Mapping[str, int]) -> bool:
    """A subheading, a footnote, a row of sums, or the header over again."""
    name = names.folded(filled.get("name", "")).rstrip(":")
    again = all(cell == header.cells[columns[key]] for key, cell in filled.items())
    alone = (
        len(filled) == 1 and len(columns) > 1 and min(columns, key=columns.__getitem__) in filled
    )
    return again or alone or not _SUMS.isdisjoint(name.split("-"))


def _given(filled: Mapping[str, str], headings: Mapping[str, str]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for key, cell in filled.items():
        heading = " ".join(headings[key].split())
        for field, value in cells.values(key, heading, cell).items():
            if given.setdefault(field, value) != value:
                raise Ambiguous(f"{heading} disagrees with an earlier column. Keep one.")
    if "name" not in given:
        raise Malformed("It has no name. Give it one, or delete the row.")
    for pool in ("life", "ki"):
        now, most = f"current_{pool}", f"max_{pool}"
        # Plain Life is the total, unless another column is.
        if pool in given:
            value = given.pop(pool)
            if given.setdefault(now if most in given or not value else most, value) != value:
                raise Ambiguous(f"It gives {names.titled(pool)} three ways. Keep two.")
        if now in given:
            given[pool] = given.pop(now)
    return given


def _reading(line: int, given: dict[str, Any], team: str) -> Reading:
    derived = scores.derived(given)
    assumed = tuple(scores.assumed(given, derived))
    values: dict[str, Any] = derived | given
    if values.get("size") in scores.SIZES:
        values["size"] = scores.SIZES[values["size"]].side
    bonuses = scores.bonuses(given) | {
        roll: values[roll] - sum(values.get(stat, 0) for stat in stats)
        for roll, stats in _ROLLS.items()
        if roll in values
    }
    own = dict(given.get("bonuses", ()))
    bonuses = {name: amount for name, amount in bonuses.items() if amount and name not in own}
    values["bonuses"] = tuple(map(Change._make, (bonuses | own).items()))
    ticked = [key.replace("_", "-") for key in ABILITIES if given.get(key)]
    values["abilities"] = tuple(dict.fromkeys([*given.get("abilities", ()), *ticked]))
    if not (values.get("team") or values.get("minion_of")):
        values["team"] = team
        if not team:
            assumed += ("no team, so everybody's Opponent",)
    row = {
        key: FIELDS[key].kind.written(value)
        for key, value in values.items()
        if key in fields.CHARACTER_FIELDS or key == "count"
    }
    derived |= {f"{name} bonus": amount for name, amount in bonuses.items()}
    return Reading(line, fields.recruits(row), given, derived, assumed)

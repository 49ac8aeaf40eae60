"""A table of text with a header, out of the rows of a CSV file or a worksheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cli.importing.columns import meaning
from eventsrc.errors import Malformed
from eventsrc.model import limits

_TITLE_ROWS = 30


class Fault(str):
    """Stands for a cell that has no usable value, and says why. It matters only if it is read."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class Sheet(NamedTuple):
    header: Row
    rows: list[Row]


def from_text(text: str) -> Sheet:
    """The separator is the one that makes the best header."""
    separator = max(",;\t", key=lambda it: _best(_records(text, it, strict=False))[0])
    return found(from_rows(_records(text, separator, strict=True)))


def from_rows(rows: Iterable[Row]) -> Sheet | None:
    """What is above the header is a title."""
    filled, cells = [], 0
    for row in rows:
        if (cells := cells + len(row.cells)) > limits.ROSTER_CELLS:
            raise Malformed(f"It has more than {limits.ROSTER_CELLS:,} cells, which is the limit.")
        if any(row.cells):
            filled.append(row)
    known, index = _best(filled)
    return Sheet(filled[index], filled[index + 1 :]) if known else None


def found(sheet: Sheet | None) -> Sheet:
    if sheet is None:
        raise Malformed(
            "No row has a column headed Name. A roster is a header, like Name,Life,Tier, "
            "and then a character a row."
        )
    return sheet


def _best(rows: Iterable[Row]) -> tuple[int, int]:
    """How many columns are known in the likeliest header, and its place among the filled rows."""
    top = islice((row for row in rows if any(row.cells)), _TITLE_ROWS)
    meanings = [set(map(meaning, set(row.cells))) - {None} for row in top]
    scores = [len(known) if "name" in known else 0 for known in meanings] or [0]
    return max(scores), scores.index(max(scores))


def _records(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise Malformed(
                f"Line {line}: a cell cannot be read ({error}). "
                'One that opens with " must end with it.'
            ) from None

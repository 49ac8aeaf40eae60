"""The events as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from cli.exports import Export, Order, remaking, rows
from cli.terminal.text import plain


def export(order: Order) -> Export:
    return Export(_lines(order))


def recognises(content: bytes, order: Order) -> bool:
    entries = remaking.last_named(content, rb"\r\n(\d{1,9}),", order)
    return remaking.remade(content, export, order, entries)


def _lines(order: Order) -> Iterator[bytes]:
    columns = rows.columns(order)
    # Without the byte-order mark, Excel garbles every accent.
    yield "\ufeff".encode() + _line(columns)
    yield from (_line(map(row.get, columns)) for row in rows.rows(order))


def _line(cells: Iterable[object]) -> bytes:
    csv.writer(line := io.StringIO()).writerow(map(_inert, cells))
    return line.getvalue().encode()


def _inert(cell: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + plain(cell)

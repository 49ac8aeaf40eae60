"""Read a file that a user wrote."""

import click

from eventsrc.errors import Malformed
from eventsrc.model.limits import FILE_BYTES


def label(name: str) -> str:
    return "standard input" if name == "-" else name


def read_text(name: str) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        with click.open_file(name, encoding="utf-8-sig") as file:
            text: str = file.read(FILE_BYTES + 1)
    except UnicodeError:
        raise Malformed(f"{label(name)} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Malformed(f"Cannot read {label(name)}: {error.strerror}.") from None
    if len(text.encode()) > FILE_BYTES:
        raise Malformed(f"{label(name)} is too large: the limit is {FILE_BYTES:,} bytes.")
    return text

"""The entry that a typed word stands for: a number, or a bookmark."""

import re

from eventsrc import names
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed, WayOut


def entry_number(fight: Encounter, text: str) -> int:
    if re.fullmatch(r"#?[0-9]{1,12}", text.strip()):
        return fight.entry(int(text.strip().removeprefix("#"))).number
    if not (bookmarks := fight.bookmarks()):
        raise Malformed(
            f"'{text[:80]}' is not an entry number.", way_out=WayOut("To list the entries", "log")
        )
    return bookmarks[names.resolve(text, bookmarks, "entry or bookmark")]

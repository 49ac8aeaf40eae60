"""What differs between the character that an editor began from and the one that it ended with."""

from collections.abc import Iterator, Mapping

from attrs import fields_dict

from eventsrc.fields.character import CHARACTER_FIELDS, recruits
from eventsrc.model import attributes
from eventsrc.model.character import Character, Recruit, Sheet

Row = Mapping[str, object]

POOLS = ("life", "ki")
# What a player may propose for their own character. A new field is the ARC's until it is listed.
PLAYERS_FIELDS = frozenset(
    (
        *attributes.SOURCES,
        *attributes.DERIVABLE,
        *("name", "portrait", "reach", "damage_reduction", "abilities", "immune", "always"),
        *("bonuses", "ranks", "resources", "techniques", "forms", "traits", "gear", "dice"),
    )
)
_OF_THE_SHEET = [name for name in CHARACTER_FIELDS if name in fields_dict(Sheet)]


def newcomers(row: Row, count: int = 1) -> tuple[Recruit, ...]:
    """Build characters with full Life and Ki, even if the row was copied from a hurt one."""
    spent = {f"current_{pool}" for pool in POOLS} | {it for it in POOLS if f"max_{it}" in row}
    return recruits({key: it for key, it in row.items() if key not in spent}, count)


def both_ends(was: Row, now: Row) -> tuple[Recruit, Recruit]:
    """Read an edit's two rows. Life or Ki that was left alone must not limit a new maximum."""
    first, last = dict(was), dict(now)
    for pool in POOLS:
        current, most = f"current_{pool}", f"max_{pool}"
        if was.get(current) == now.get(current):
            first.pop(current, None)
            last.pop(current, None)
        if was.get(pool) == now.get(pool):
            if most in was:
                first.pop(pool, None)
            if most in now or (most in was and now.get("power_level")):
                last.pop(pool, None)
    return recruits(first | {"count": 1})[0], recruits(last | {"count": 1})[0]


def changed(before: Recruit, after: Recruit) -> Iterator[str]:
    """Name the fields that were edited, without the totals that only followed from them."""
    yield from (it for it in _OF_THE_SHEET if _given(before.sheet, it) != _given(after.sheet, it))
    for name in ("at", "verticality", "conditions", "transformed"):
        if getattr(before, name) != getattr(after, name):
            yield name
    for pool in POOLS:
        moved = getattr(before, pool) != getattr(after, pool)
        if moved and _missing(before, pool) != _missing(after, pool):
            yield pool


def _given(sheet: Sheet, name: str) -> object:
    return None if name in sheet.derived else getattr(sheet, name)


def _missing(new: Recruit, pool: str) -> int:
    whole = Character(new.sheet, None, 0, 0, 0)
    return int(getattr(whole, f"max_{pool}") - getattr(new, pool))

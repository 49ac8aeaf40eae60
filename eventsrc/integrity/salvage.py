"""Copy the undamaged entries of a damaged encounter to a new file."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from attrs import frozen

from eventsrc import progress
from eventsrc.commands import Create
from eventsrc.errors import Damaged, Unusable
from eventsrc.log import pointers
from eventsrc.log.chain import GENESIS, Chain
from eventsrc.log.database import Database
from eventsrc.log.draft import drafting
from eventsrc.log.entries import Entry, Step
from eventsrc.log.timeline import Fold, Timeline
from eventsrc.model.battlefield import Battlefield

_MENDABLE_BYTES = 16_000  # Trying every bit of an entry takes time quadratic in its size.


@frozen
class Salvaged:
    entries: int
    of: int | None  # The original's number of entries, if it can still be read.
    cause: str  # What is wrong with the first entry that was not copied.
    mended: tuple[int, ...]
    seed_lost: bool


def salvage(source: Path, target: Path, fold: Fold, *, ignore_format: bool = False) -> Salvaged:
    """Entries keep their bytes, so a receipt for any of them still holds.

    Raises Newer, and writes nothing, if a later dbu wrote any of it. With `ignore_format`, a higher
    format in the header is treated as a flipped bit, unless a table or an entry is newer too.
    """
    with (
        closing(Database.open_damaged(source, ignore_format=ignore_format)) as damaged,
        drafting(target, like=source) as draft,
        closing(Database.create(draft)) as database,
        database.transaction(),
    ):
        chain, mended = Chain(database), list[int]()
        stored = _cell(damaged, "SELECT seed FROM seed LIMIT 1")
        chain.begin(os.urandom(32))
        count = _cell(damaged, "SELECT count FROM tip LIMIT 1")
        had = count if isinstance(count, int) else None
        bodies = progress.counted(_bodies(damaged, mended), max(0, had or 0), "Salvaging")
        kept, cause = _copy(bodies, Timeline(chain, fold))
        _refuse_newer(damaged, kept, max(0, (had or 0) - kept))
        if not kept:
            raise Unusable(f"Nothing in {source} can be saved: entry 1 {cause or 'is missing'}.")
        first = chain.read(1)
        assert isinstance(first, Step) and isinstance(first.command, Create)
        if seed := _repaired(b"", stored, first.command.seed_hash):
            database.run("UPDATE seed SET seed = ?, checksum = ?", seed, sha256(seed).digest())
        return Salvaged(kept, had, cause, tuple(mended), seed_lost=not seed)


def _refuse_newer(damaged: Database, after: int, most: int) -> None:
    """Read what would be left behind, since a later dbu's entries may lie beyond the damage."""
    chain = Chain(damaged)
    for number in progress.counted(_numbers(damaged, after), most, "Reading past the damage"):
        with suppress(Damaged):
            chain.read(number)


def _numbers(damaged: Database, after: int) -> Iterator[int]:
    following = "SELECT min(number) FROM entries WHERE number > ?"
    while isinstance(number := _cell(damaged, following, after), int) and number > after:
        yield (after := number)


def _cell(damaged: Database, query: str, *values: object) -> object:
    try:
        return next((value for (value,) in damaged.run(query, *values)), None)
    except Damaged:
        return None


def _repaired(before: bytes, data: object, digest: object) -> bytes | None:
    """Recover the bytes that were hashed, if at most one bit of them or the hash has flipped."""
    if not (isinstance(data, bytes) and isinstance(digest, bytes)):
        return None
    if (int.from_bytes(sha256(before + data).digest()) ^ int.from_bytes(digest)).bit_count() <= 1:
        return data
    trial = bytearray(before + data)
    for bit in range(8 * len(data) if len(data) <= _MENDABLE_BYTES else 0):
        at, mask = len(before) + bit // 8, 1 << bit % 8
        trial[at] ^= mask
        if sha256(trial).digest() == digest:
            return bytes(trial[len(before) :])
        trial[at] ^= mask
    return None


def _bodies(damaged: Database, mended: list[int]) -> Iterator[bytes | str]:
    """Each entry's bytes, and at the end what is wrong with the next, if there is one."""
    digest, number = GENESIS, 1
    try:
        while rows := damaged.run("SELECT hash, body FROM entries WHERE number = ?", number):
            if (body := _repaired(digest, rows[0][1], rows[0][0])) is None:
                yield "does not match its hash"
                return
            digest = sha256(digest + body).digest()
            if (digest, body) != rows[0]:
                mended.append(number)
            yield body
            number += 1
    except Damaged:
        yield "cannot be read"


def _copy(bodies: Iterator[bytes | str], timeline: Timeline) -> tuple[int, str]:
    """Return how many entries were copied, and what is wrong with the next one."""
    last: Entry | None = None
    state, at, folded, kept = Battlefield(), 0, 0, 0
    for body in bodies:
        if isinstance(body, str):
            return kept, body
        try:
            entry = timeline.chain.decoded(kept + 1, body)
            pointers.check(timeline.chain, last, entry)
            if isinstance(entry, Step):
                if entry.parent != at:
                    state, folded = timeline.load(entry.parent)
                timeline.advance(state, entry)
        except Damaged:
            return kept, "matches its hash, but is nothing that dbu would write"
        if isinstance(entry, Step):
            at, folded = entry.number, timeline.append(entry, state, folded, body)
        else:
            timeline.chain.append(entry, body)
        last, kept = entry, kept + 1
    return kept, ""

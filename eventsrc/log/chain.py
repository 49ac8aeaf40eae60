"""The rows of the log, each sealed with SHA-256 over the hash before it and its own bytes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import zip_longest

from eventsrc import corrections
from eventsrc.errors import Damaged, Refused
from eventsrc.log import codec, upcasts
from eventsrc.log.database import Database
from eventsrc.log.entries import Entry, Step
from eventsrc.log.layout import NewerSchema, SchemaError
from eventsrc.model import limits

GENESIS = bytes(32)
_BATCH = 100
_LOOK_BACK, _MOST_BACK = 40, 2_000
_SMALL, _LARGE = 20_000, 500_000  # In bytes. Many small entries are cached, and a few large ones.

_RUN = "SELECT number, parent, hash, body FROM entries WHERE number BETWEEN ? AND ?"
_PARENTS = "SELECT number, parent FROM entries WHERE number BETWEEN ? AND ?"
_CONTAINING = "SELECT number FROM entries WHERE number > ? AND ({})"
_TIP = """
    SELECT count, hash, (SELECT max(number) FROM entries),
    (SELECT hash FROM entries WHERE number = count) FROM tip LIMIT 2
"""


class Chain:
    def __init__(self, database: Database) -> None:
        self.database = database

    def begin(self, seed: bytes) -> None:
        self.database.run("INSERT INTO tip VALUES (0, ?)", GENESIS)
        self.database.run("INSERT INTO seed VALUES (?, ?)", seed, sha256(seed).digest())

    def seed(self) -> bytes:
        match self.database.run("SELECT seed, checksum FROM seed LIMIT 2"):
            case [(bytes(seed), checksum)] if sha256(seed).digest() == checksum:
                return seed
        raise self.damaged("the seed of its dice was changed")

    def count(self) -> int:
        """Return the number of entries, checked against the stored tip to detect truncation."""
        match self.database.run(_TIP):
            case [(int(count), bytes(tip), last, sealed)] if count == last and tip == sealed:
                return count
            case [(int(count), _, int(last), _)] if count > last:
                raise self.damaged(f"it should end with entry {count}, but ends with {last}")
            case [(_, _, int(last), _)]:
                raise self.damaged(f"entry {last}, the last, does not match the stored tip")
        raise self.damaged("it has no entries, or no record of the last one")

    def check_storage(self) -> None:
        """Have SQLite check its own pages, and see that no row lies before entry 1."""
        [(finding,)] = self.database.run("PRAGMA quick_check(1)")
        if finding != "ok":
            raise self.damaged(" ".join(finding.split()))
        if self.database.run("SELECT 1 FROM entries WHERE number < 1 LIMIT 1"):
            raise self.damaged("it has a row before entry 1")

    def last(self) -> Entry:
        return self.read(self.count())

    def append(self, entry: Entry, stored: bytes = b"") -> None:
        """Append an entry. `stored` is its encoding, if the caller already has it."""
        if len(body := stored or codec.encode(entry)) > limits.ENTRY_BYTES:
            raise Refused("That is more than one entry can hold. Do it in smaller steps.")
        self.database.claim_format()
        [(before,)] = self.database.run("SELECT hash FROM tip")
        seal = sha256(before + body).digest()
        row = (entry.number, _parent(entry), seal, body)
        self.database.run("INSERT INTO entries VALUES (?, ?, ?, ?)", *row)
        self.database.run("UPDATE tip SET count = ?, hash = ?", entry.number, seal)

    def hash_of(self, number: int) -> bytes:
        match self.database.run("SELECT hash FROM entries WHERE number = ?", number):
            case [(bytes(seal),)]:
                return seal
        raise self.damaged(f"entry {number} is missing")

    def parent_of(self, number: int) -> int:
        """Return the unhashed parent column. Readers must compare it with the decoded step."""
        match self.database.run("SELECT parent FROM entries WHERE number = ?", number):
            case [(int(parent),)] if 0 <= parent < number:
                return parent
        raise self.damaged(f"entry {number} is missing, or is no step with an earlier parent")

    def ancestors(self, number: int) -> Iterator[int]:
        """Yield a step's number and those of its ancestors. Unverified, like `parent_of`."""
        parents: dict[int, object] = {}
        reach = _LOOK_BACK
        while number:
            yield number
            if number not in parents:
                parents = dict(self.database.run(_PARENTS, number - reach, number))
                reach = min(2 * reach, _MOST_BACK)
            parent = parents.get(number)
            number = (
                parent if type(parent) is int and 0 <= parent < number else self.parent_of(number)
            )

    def containing(self, parts: Sequence[bytes], after: int = 0) -> list[int]:
        """Find the entries whose bytes contain any of `parts`, without verifying or decoding."""
        query = _CONTAINING.format(" OR ".join(["instr(body, ?)"] * len(parts)))
        return [number for (number,) in self.database.run(query, after, *parts)]

    def read(self, number: int) -> Entry:
        return next(self.read_each([number], often=True))

    def read_each(self, numbers: Iterable[int], *, often: bool = False) -> Iterator[Entry]:
        """Read and verify entries. `often` caches them, which suits those near the head."""
        for entry in self._as_stored(numbers, often):
            yield entry if entry.role else upcasts.entry(entry, self.first_number)

    def first_number(self, number: int, named_by: int) -> int:
        """Return the number of an entry's first version. Only a step can have several."""
        while True:
            if not 0 < number < named_by:
                raise self.damaged(f"entry {named_by} points to {number}, no earlier entry")
            entry = next(self._as_stored([number]))
            if not (isinstance(entry, Step) and entry.copy_of):
                return number
            if entry.known_as:
                return entry.known_as
            number, named_by = entry.copy_of, number

    def _as_stored(self, numbers: Iterable[int], often: bool = False) -> Iterator[Entry]:
        """Read in batches. No lock is held between them, since a stored row never changes."""
        for first, last in _runs(numbers):
            rows = self.database.run(_RUN, first - 1, last)
            before = rows.pop(0)[2] if rows and rows[0][0] == first - 1 else None
            before = GENESIS if first == 1 else before
            for number, row in zip_longest(range(first, last + 1), rows[: last + 1 - first]):
                if row is None or row[0] != number:
                    raise self.damaged(f"entry {number} is missing")
                _, parent, seal, body = row
                if not (
                    type(before) is type(body) is bytes and sha256(before + body).digest() == seal
                ):
                    raise self.damaged(f"entry {number} does not match its hash")
                entry = self.decoded(number, body, often)
                if _parent(entry) != parent:
                    raise self.damaged(f"entry {number} is out of its place")
                yield entry
                before = seal

    def decoded(self, number: int, body: bytes, often: bool = False) -> Entry:
        """Decode an entry whose hash is verified, so anything unknown in it is not corruption."""
        try:
            if often and len(body) < _LARGE:
                entry = (_decode_cached if len(body) < _SMALL else _decode_large)(body)
            else:
                entry = codec.decode(body, Entry)
        except NewerSchema as error:
            raise self.database.newer(f"this one cannot read entry {number} ({error})") from None
        except SchemaError as error:
            raise self.damaged(f"entry {number} cannot be read ({error})") from None
        if entry.number != number:
            raise self.damaged(f"entry {number} is out of its place")
        if isinstance(entry, Step):
            if entry.revision > corrections.REVISION:
                raise self.database.newer(
                    f"revision {entry.revision} of the rules decided entry {number}, and this one "
                    f"has revision {corrections.REVISION}"
                )
            if entry.revision < 1:
                raise self.damaged(f"entry {number} names no revision of the rules")
            if not 0 <= entry.parent < number:
                raise self.damaged(f"entry {number} points forward")
        if not 0 < entry.head <= number:
            raise self.damaged(f"entry {number} has no step as its head")
        return entry

    def damaged(self, how: str, *, plain: str = "") -> Damaged:
        return self.database.damaged(f"is damaged or was edited: {how}", plain=plain)


@lru_cache(maxsize=256)
def _decode_cached(body: bytes) -> Entry:
    """Decode an entry, cached by its verified bytes. Entries are frozen, so sharing is safe."""
    return codec.decode(body, Entry)


@lru_cache(maxsize=8)
def _decode_large(body: bytes) -> Entry:
    """The same, for the few entries that set up or start a crowded fight."""
    return codec.decode(body, Entry)


def _parent(entry: Entry) -> int | None:
    return entry.parent if isinstance(entry, Step) else None


def _runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and last of each consecutive run, since ranges are cheapest to select."""
    first = last = None
    for number in numbers:
        if first is None or last is None:
            first = number
        elif number != last + 1 or number - first >= _BATCH:
            yield first, last
            first = number
        last = number
    if first is not None and last is not None:
        yield first, last

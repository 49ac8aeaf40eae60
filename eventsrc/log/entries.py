"""The three kinds of entry. Once written, none is changed or removed."""

from typing import Literal, NamedTuple, Self

from attrs import field, frozen

from eventsrc.commands import Command, EditCharacter
from eventsrc.commands.extras import Extras, Reaction
from eventsrc.events import Event
from eventsrc.model.limits import Text, Word
from eventsrc.model.standing import Version
from eventsrc.model.tags import since, tagged

Role = Literal["arc", "player", "spectator"]


@frozen
class Entry:
    """An entry stores the pointers as they are after it, so the last row has the current ones."""

    number: int
    head: int
    redo: int  # The head move on top of the redo stack, or 0.
    remark: int  # The latest remark, or 0.
    author: Word
    time: int  # Seconds since 1970, UTC.
    # See `Writer` for these three. A row of an earlier format has no role until it is upcast.
    role: Literal["", "arc", "player", "spectator"] = field(
        default="", kw_only=True, metadata=since(3)
    )
    seat: Word = field(default="", kw_only=True, metadata=since(3))
    key: bytes = field(default=b"", kw_only=True, metadata=since(3))


class Writer(NamedTuple):
    """Whom new entries are credited to."""

    author: str  # For display only.
    role: Role = "arc"
    seat: str = ""  # The player's seat, or the name that was signed on the players' shared link.
    key: bytes = b""  # It identifies the request, so that a retry of it is not applied again.

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """Return an entry's writer, without the key, which belongs to that one request."""
        return cls(entry.author, entry.role or "arc", entry.seat)


@tagged("step")
@frozen
class Step(Entry):
    """A command and the events that it led to."""

    parent: int
    line: str  # As typed, for display only.
    command: Command
    extras: Extras
    events: tuple[Event, ...]
    round: int  # The round and the turn once the step is over.
    turn: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    copy_of: int = 0  # In an amendment: the step that this one is a copy of.
    amendment: int = 0  # The remark that records that amendment.
    undo_to: int = 0  # On an amendment's last step: the head before it.
    revision: int = 1  # The revision of the rules that decided it.
    known_as: int = 0  # In an amendment: the entry of this step's first version.

    @property
    def first_number(self) -> int:
        """The number that people know it by, which stays the same through amendments."""
        return self.known_as or self.number


@tagged("head-move")
@frozen
class HeadMove(Entry):
    kind: Literal["undo", "redo", "rewind", "amend"]
    origin: int  # The head before.
    below: int  # The top of the redo stack before.
    why: Text = ""


RemarkKind = Literal[
    "note",
    "dispute",
    "ruling",
    "bookmark",
    "amendment",
    "seat",
    "unseat",
    "request",
    "allow",
    "deny",
    "pause",
    "resume",
    "standing",
    "what-if",
]
Verdict = Literal["", "upheld", "overturned"]


@frozen
class WhatIf:
    """An amendment that was only tried. Its steps are no part of the tree."""

    dispute: int
    base: int  # The step that they would follow.
    steps: tuple[Step, ...]


@tagged("remark")
@frozen
class Remark(Entry):
    """A comment on an entry. It stands outside the tree of steps, so no rewind removes it."""

    kind: RemarkKind
    about: int  # A step. For a ruling it is the dispute, and for `allow` or `deny` the request.
    text: Text
    earlier: int  # The remark before this one, or 0.
    verdict: Verdict = ""
    about_number: int = 0  # The first number of the entry that it is about.
    characters: tuple[Word, ...] = ()  # For a seat: its characters. `text` is the seat's name.
    late: bool = False  # Whether a late reaction made this amendment, or is to be taken back.
    reaction: Reaction | None = None  # A request with neither this nor `edit` is a takeback.
    standing: Version | None = None  # For `standing`, and for a ruling that was made to stand.
    edit: EditCharacter | None = None  # For a request: a player's edit of their character.
    how: Literal["", "replace", "insert", "drop"] = ""  # For an amendment that the ARC made.
    why: Text = ""  # For such an amendment: the reason alone, which `text` also ends with.
    # For a what-if: what the table was shown. A remark of that kind without it takes one down.
    what_if: WhatIf | None = field(default=None, metadata=since(3))

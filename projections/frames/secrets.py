"""Who is kept from the players. It is read from the whole log, so no undo lifts a secret."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Set
from itertools import islice, takewhile
from threading import RLock
from typing import TypeVar

from attrs import evolve, field, frozen

from eventsrc import events as e
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.character import Sheet
from projections.frames.masking import Mask, mask_of, texts_in
from projections.history.strays import SHEET_EVENTS, FlagHistory, Stray, sheets_in

T = TypeVar("T")
_AHEAD = 1_000


@frozen
class Secrets:
    hidden: frozenset[str] = frozenset()
    unnumbered: frozenset[str] = frozenset()  # Both secret and hidden characters.
    shown: frozenset[str] = frozenset()
    strays: frozenset[Stray] = frozenset()
    typed: frozenset[str] = frozenset()  # The ARC's words that name anyone who was ever hidden.
    feature_ids: Mapping[str, int] = field(factory=dict, eq=False)
    once_seen: frozenset[str] = frozenset()  # Those who have been both shown and hidden.
    aliases: frozenset[tuple[str, str]] = frozenset()  # An id with each name, on any branch.

    @property
    def never_seen(self) -> frozenset[str]:
        return self.hidden - self.once_seen

    @classmethod
    def of(cls, sheets: Iterable[Sheet]) -> "Secrets":
        """Where a character has several sheets, the last counts, under all their names."""
        latest = {sheet.id: sheet for sheet in sheets}.values()
        return cls(
            frozenset(name for it in latest if it.unseen for name in it.names),
            frozenset(name for it in latest if it.unseen or it.secret for name in it.names),
            frozenset(name for it in latest if not it.unseen for name in it.names),
        )

    def __or__(self, other: "Secrets") -> "Secrets":
        """Merge two sets of secrets, keeping this one's other fields."""
        if other is self:
            return self
        hidden = self.hidden | other.hidden
        return evolve(
            self,
            hidden=hidden,
            unnumbered=self.unnumbered | other.unnumbered,
            shown=(self.shown | other.shown) - hidden,
        )

    def at(self, number: float, sheets: Iterable[Sheet] = ()) -> "Secrets":
        """Add the secrets in force at a step, so that what happened under one stays covered."""
        held = [it for it in self.strays if it.since <= number < it.until]
        hidden = frozenset(it.who for it in held if it.flag == "hidden")
        found = self | Secrets.of(sheets) | Secrets(hidden, frozenset(it.who for it in held))
        if not self.aliases:
            return found
        return found | Secrets(self.with_aliases(found.hidden), self.with_aliases(found.unnumbered))

    def with_aliases(self, names: Set[str]) -> frozenset[str]:
        """Add every other name of each character whose id is among these."""
        return frozenset(names) | {name for known_as, name in self.aliases if known_as in names}

    def masked(self, text: str) -> str:
        """Mask text that the ARC typed, which may name anyone."""
        return self._mask.free_text(text) if self.hidden else text

    def throughout(self, value: T, but: Iterable[str] = ()) -> T:
        """Mask the ARC's words inside an event, a map piece or the engine's text."""
        return self._mask.throughout(value, set(but)) if self.hidden else value

    def piece(self, name: str) -> str:
        """Return a map piece's key: its name, or an id if masked, as masked names can clash."""
        masked = name in self.feature_ids and self.throughout(name) != name
        return f"#{self.feature_ids[name]}" if masked else name

    @property
    def _mask(self) -> Mask:
        return mask_of(self.hidden, self.shown, self.typed)


class SecretsCache:
    """Tracks a log's secrets incrementally, reading few entries until somebody is hidden.

    It is thread-safe, and starts again if the file is replaced.
    """

    def __init__(self) -> None:
        self._lock = RLock()
        self._begin()

    def _begin(self) -> None:
        self._reached = (0, "")  # The last entry that it has begun to read, and its receipt.
        self._count = self._worded = 0  # How far it has read for sheets, and for words.
        self._line: list[int] = []  # The timeline as of the last call.
        self._sheets: dict[int, list[Sheet]] = {}  # By entry.
        self._orders = FlagHistory()
        self._ever_hidden = frozenset[str]()
        self._aliases: set[tuple[str, str]] = set()
        self._texts: set[str] = set()
        self._feature_ids: dict[str, int] = {}

    def secrets(self, fight: Encounter, head: int) -> Secrets:
        """Return the secrets.

        Anyone who is secret at the head, or was when they left, is masked throughout the history.
        """
        with self._lock:
            strays = self.strays(fight, head)
            if self._ever_hidden:
                self._read_words(fight, self._count)
            sheets = [sheet for entry in self._in_play() for sheet in self._sheets[entry]]
            now = Secrets.of(sheets)
            # Keep only texts that name the hidden, so that the result is stable as play goes on.
            names = mask_of(self._ever_hidden, frozenset(), frozenset()).mentions
            shown, typed = (frozenset(filter(names, it)) for it in (now.shown, self._texts))
            known = Secrets(now.hidden, now.unnumbered, shown, strays, typed, self._feature_ids)
            known = evolve(known, aliases=self._aliases_beside(sheets))
            once_seen = self._ever_hidden & known.with_aliases(self._orders.shown)
            return evolve(known, once_seen=once_seen).at(self._count)

    def _aliases_beside(self, in_play: list[Sheet]) -> frozenset[tuple[str, str]]:
        """Leave out a name from an undone rename, if someone else has taken it since."""
        ids = {sheet.name: sheet.id for sheet in in_play} if self._aliases else {}
        return frozenset((who, name) for who, name in self._aliases if ids.get(name, who) == who)

    def strays(self, fight: Encounter, head: int) -> frozenset[Stray]:
        with self._lock:
            if (count := self._checked_count(fight)) > self._count:
                self._reached = count, fight.receipt(count)
                steps = fight.steps_with(*SHEET_EVENTS, after=self._count)
                for step in takewhile(lambda it: it.number <= count, steps):
                    sheets = self._sheets[step.number] = list(sheets_in([step]))
                    self._orders.read(step)
                    self._ever_hidden |= {name for it in sheets if it.unseen for name in it.names}
                    self._aliases |= {(it.id, it.name) for it in sheets if it.former_names}
                if self._aliases:
                    every = Secrets(aliases=frozenset(self._aliases))
                    self._ever_hidden = every.with_aliases(self._ever_hidden)
                self._count = count
            self._follow(fight, head)
            return self._orders.strays(self._in_play())

    def read_ahead(self, fight: Encounter) -> None:
        """Read some of the texts in advance, so that the first hiding is not slow."""
        with self._lock:
            if self._worded < self._count:
                self._checked_count(fight)
                self._read_words(fight, min(self._count, self._worded + _AHEAD))

    def _checked_count(self, fight: Encounter) -> int:
        count, (reached, receipt) = fight.count, self._reached
        if reached and (count < reached or fight.receipt(reached) != receipt):
            self._begin()
        return count

    def _in_play(self) -> list[int]:
        """List the entries on the timeline that have sheets."""
        return [entry for entry in self._sheets if self._is_in_line(entry)]

    def _is_in_line(self, entry: int) -> bool:
        place = bisect_left(self._line, entry)
        return place < len(self._line) and self._line[place] == entry

    def _follow(self, fight: Encounter, head: int) -> None:
        fresh, shared = [], 0
        for entry in fight.ancestry(head):
            if self._is_in_line(entry):
                shared = bisect_left(self._line, entry) + 1
                break
            fresh.append(entry)
        self._line[shared:] = reversed(fresh)

    def _read_words(self, fight: Encounter, last: int) -> None:
        for step in islice(fight.entries(after=self._worded), last - self._worded):
            if isinstance(step, Step):
                self._texts.update(texts_in((step.command, step.extras.bonuses)))
                for event in step.events:
                    if type(event) is e.FeatureAdded:
                        self._texts.add(name := event.feature.name)
                        self._feature_ids.setdefault(name, len(self._feature_ids) + 1)
        self._worded = last


def lasting(fight: Encounter, entry: int) -> Secrets:
    """Return the current secrets, together with those in force at an earlier entry."""
    now = SecretsCache().secrets(fight, fight.head)
    if entry == fight.head:
        return now
    then = fight.step(entry)
    changes = list(fight.steps_with(*SHEET_EVENTS, back_from=then.number))
    return now.at(then.first_number, sheets_in(reversed(changes)))

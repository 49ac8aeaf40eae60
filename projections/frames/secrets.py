"""Who is kept from the players."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import frozen

from eventsrc import events as e
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.character import Sheet


@frozen
class Secrets:
    hidden: frozenset[str] = frozenset()
    unnumbered: frozenset[str] = frozenset()  # The secret, and the hidden too.
    shown: frozenset[str] = frozenset()

    @classmethod
    def of(cls, sheets: Iterable[Sheet]) -> "Secrets":
        """Where a character has several sheets, the last counts."""
        latest = {sheet.name: sheet for sheet in sheets}.values()
        return cls(
            frozenset(sheet.name for sheet in latest if sheet.hidden),
            frozenset(sheet.name for sheet in latest if sheet.hidden or sheet.secret),
            frozenset(sheet.name for sheet in latest if not sheet.hidden),
        )

    def __or__(self, other: "Secrets") -> "Secrets":
        hidden = self.hidden | other.hidden
        return Secrets(
            hidden, self.unnumbered | other.unnumbered, (self.shown | other.shown) - hidden
        )

    def masked(self, text: str) -> str:
        """For words that the ARC typed, which may name anyone."""
        if not self.hidden:
            return text
        return _names(self).sub(lambda found: found["shown"] or "someone", text)


@lru_cache(maxsize=16)
def _names(secrets: Secrets) -> re.Pattern[str]:
    """A name in plain sight may contain a hidden one, as Imp King does Imp."""
    longer = [n for n in secrets.shown if any(hidden in n for hidden in secrets.hidden)]
    shown, hidden = (
        "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        for names in (longer, secrets.hidden)
    )
    return re.compile(rf"(?<!\w)(?:(?P<shown>{shown})|{hidden})(?!\w)", re.IGNORECASE)


def sheets_in(steps: Iterable[Step]) -> Iterator[Sheet]:
    for step in steps:
        for event in step.events:
            if isinstance(event, e.CharacterAdded):
                yield event.recruit.sheet
            elif isinstance(event, e.SheetChanged):
                yield event.sheet


def lasting(fight: Encounter, entry: int) -> Secrets:
    """Whoever is hidden or secret today, or was so on leaving, is so in all of their history."""
    return Secrets.of(sheets_in(fight.timeline(entry))) | (
        Secrets() if entry == fight.head else Secrets.of(sheets_in(fight.timeline()))
    )

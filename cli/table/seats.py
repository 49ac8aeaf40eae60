"""Who is at the table."""

from typing import Literal

from attrs import frozen

Role = Literal["arc", "player", "spectator"]


@frozen
class Seat:
    role: Role
    name: str = ""  # Whom the log credits. The ARC's comes with the fight.
    characters: frozenset[str] = frozenset()

    @property
    def is_arc(self) -> bool:
        return self.role == "arc"

    def plays(self, character: str) -> bool:
        return self.is_arc or character in self.characters


ARC = Seat("arc")
SPECTATOR = Seat("spectator")

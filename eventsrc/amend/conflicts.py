"""Later commands that an amendment leaves no room for, and what can be done about each."""

from collections.abc import Sequence
from typing import Literal

from eventsrc.errors import Refused
from eventsrc.model.frozen import frozen
from eventsrc.model.question import Question
from eventsrc.names import counted

Way = Literal["reply", "waive", "instead", "skip", "stop"]


@frozen
class Conflict:
    number: int  # The step's first number; 0 for one that is being inserted.
    line: str
    reason: str
    question: Question | None = None  # It needs an answer that nobody gave.
    waivable: bool = False

    @property
    def ways_out(self) -> tuple[Way, ...]:
        """The one that keeps most of what was played comes first."""
        always: tuple[Way, ...] = ("instead", "skip", "stop")
        if self.question:
            return "reply", *always
        return ("waive", *always) if self.waivable else always

    def __str__(self) -> str:
        name = f"Entry {self.number}" if self.number else "The new command"
        return f"{name} ({self.line}) {self.reason}"


class Stuck(Refused):
    """Each conflict is found as if those before it were waived, answered or else skipped."""

    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        count = [f"{counted(len(conflicts), 'later step')} no longer fit."] if conflicts[1:] else []
        super().__init__("\n".join([*count, *map(str, conflicts)]))
        self.conflicts = tuple(conflicts)

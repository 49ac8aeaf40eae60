"""Errors as data, with a reason and a suggested command, so each interface can word them."""

from typing import NamedTuple, Self

from eventsrc.worded import Worded, plainly


class WayOut(NamedTuple):
    advice: str  # The words before the command, such as "Begin the fight with".
    command: str  # A table command, without the `dbu` that only a shell needs.
    button: str = ""  # If the command is complete, the title of a button that does it.


class DbuError(Exception):
    """The base of every error meant for the user. `str()` words it for a shell."""

    in_place = ""  # The reason without its location, for a form that shows it beside the field.

    def __init__(self, reason: str = "", *, way_out: WayOut | None = None) -> None:
        super().__init__(reason)
        self.way_out = way_out

    @property
    def reason(self) -> str:
        """The reason. It may be `Worded`, with other words for a page."""
        reason = self.args[0]
        return reason if isinstance(reason, str) else str(reason)

    @property
    def message(self) -> Worded:
        """The whole message for a shell, paired with the bare reason for a page."""
        return Worded(str(self), plain=plainly(self.reason))

    def reworded(self, reason: str) -> Self:
        """Return a copy with another reason, for a caller that can add context."""
        old = self.reason
        if isinstance(old, Worded) and old in reason:  # The page's words get the context too.
            reason = Worded(reason, plain=plainly(reason).replace(old, old.plain))
        # `copy` would call `__init__` with the reason, which not every subclass takes.
        error = type(self).__new__(type(self))
        error.args = (reason,)
        vars(error).update(vars(self))
        return error

    def placed(self, place: str) -> Self:
        """Return a copy whose reason begins by saying where it is."""
        error = self.reworded(f"{place}: {self.reason}")
        error.in_place = self.in_place or self.reason
        return error

    def worded(self, program: str) -> str:
        """Format the error, with `program` as the prefix of the suggested command."""
        if not self.way_out:
            return str(self.reason)
        return f"{self.reason} {self.way_out.advice}: {program}{self.way_out.command}"

    def __str__(self) -> str:
        return self.worded("dbu ")


class Refused(DbuError):
    """The rules or the history do not allow it."""

    def __init__(
        self,
        reason: str = "",
        *,
        way_out: WayOut | None = None,
        rule: str = "",
        waivable: bool = False,
    ) -> None:
        super().__init__(reason, way_out=way_out)
        self.rule, self.waivable = str(rule), waivable

    def worded(self, program: str) -> str:
        message = super().worded(program)
        if not self.waivable:
            return message
        gap = "\n" if self.way_out else " "  # Keeps the suggested command easy to copy.
        return f"{message}{gap}To waive that, add --force."


class Malformed(DbuError):
    """The input cannot be read, or names something unknown."""

    # These fields let a caller that has the source file find the offending line.
    word = ""
    within: tuple[str, ...] = ()  # The names of the tables around it, outermost first.
    of_a_character = False  # Whether the outermost table is a character's.


class Unknown(Malformed):
    """A word names nothing."""


class Ambiguous(Malformed):
    """The input can be read in more than one way."""


class Unusable(DbuError):
    """The file is missing, foreign, too new, or cannot be written."""


class Newer(Unusable):
    """The file is sound, and a later release of dbu wrote it."""


class Damaged(Unusable):
    """The file is ours, but its contents were changed or lost."""

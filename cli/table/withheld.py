"""A refusal whose reason is a secret, and what the ARC is told of it."""

import re
from typing import NamedTuple
from uuid import uuid4

from cli.table.outcomes import NOT_NOW
from eventsrc import commands as c
from eventsrc.commands.base import Command
from eventsrc.commands.extras import Reaction
from eventsrc.errors import DbuError, Refused
from eventsrc.names import listed
from eventsrc.worded import plainly


class RefusalNotice(NamedTuple):
    id: str  # So that a second try is shown, though the first was dismissed.
    text: str
    seen: int  # The log's last entry at the time.


class Withheld(Refused):
    """The seat is told only to ask the ARC. `truth` is for the ARC alone."""

    def __init__(self, tried: Command | Reaction, cause: DbuError | str) -> None:
        super().__init__(NOT_NOW)
        if isinstance(cause, DbuError):
            cause = cause.truth if isinstance(cause, Withheld) else plainly(cause.reason)
        self.tried = tried
        self.truth: str = cause

    def notice(self, player: str, seen: int) -> RefusalNotice:
        text = f"{player} tried to {_attempt(self.tried)}, and was told to ask you: {self.truth}"
        return RefusalNotice(uuid4().hex, text, seen)


def out_of_turn(tried: Command, acting: list[str]) -> Withheld:
    return Withheld(tried, f"It is really the turn of {listed(acting)}.")


def _attempt(tried: Command | Reaction) -> str:
    match tried:
        case Reaction():
            return f"react late with {tried.who}"
        case c.Move():
            return f"move {tried.who} to {tried.to}" if tried.to else f"move {tried.who}"
        case c.Next():
            return "end the turn"
        case c.Answer():
            return "answer the open question"
    who, maneuver = getattr(tried, "who", ""), re.sub(r"\B(?=[A-Z])", " ", type(tried).__name__)
    return f"use {maneuver} with {who}" if who else f"use {maneuver}"

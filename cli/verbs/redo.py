from typing import ClassVar

from attrs import frozen

from cli.grammar.verb import Task, verb
from cli.terminal.head_moves import account
from cli.terminal.request import Request, Screen
from eventsrc.encounter import Encounter


@frozen
class Redo(Request):
    writes: ClassVar[bool] = True

    def perform(self, fight: Encounter, screen: Screen) -> list[str]:
        return account(fight, fight.redo())


@verb(Task.HISTORY, "redo")
def command() -> Redo:
    """Return from the latest undo or rewind."""
    return Redo()

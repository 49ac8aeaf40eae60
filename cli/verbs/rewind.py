from typing import ClassVar

import click
from attrs import frozen

from cli.grammar.options import option, why_option
from cli.grammar.values import NUMBER
from cli.grammar.verb import ENTRY, Task, entry_number, verb
from cli.terminal.head_moves import account
from cli.terminal.request import Request, Screen
from eventsrc.encounter import Encounter


@frozen
class Rewind(Request):
    writes: ClassVar[bool] = True

    entry: str = ""
    round: int | None = None
    turn: str = ""
    why: str = ""

    def perform(self, fight: Encounter, screen: Screen) -> list[str]:
        if self.entry:
            target = entry_number(fight, self.entry)
        else:
            target = fight.find_turn(self.round, self.turn)
        return account(fight, fight.rewind(target, why=self.why))


@verb(Task.HISTORY, "rewind 7", "rewind --round 2", "rewind --round 2 --turn Okra")
@click.argument("entry", type=ENTRY, required=False)
@option("--round", NUMBER, "The start of this round.")
@option("--turn", "WHO", "The start of this character's turn: in that round, or their latest.")
@why_option
def command(entry: str | None, round: int | None, turn: str | None, why: str | None) -> Rewind:
    """Go to any entry on any branch, or to the start of a round or turn."""
    if bool(entry) == (round is not None or bool(turn)):
        raise click.UsageError("Give either an ENTRY, or --round or --turn.")
    return Rewind(entry or "", round, turn or "", why or "")

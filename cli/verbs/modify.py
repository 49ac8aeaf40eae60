from typing import Any

from cli.grammar.options import flag, rounds_option
from cli.grammar.steps import plays
from cli.grammar.values import changes
from cli.grammar.verb import Task, verb
from eventsrc.commands import Modify


@verb(Task.OVERRIDE, "modify Okra Rage strike=+2 soak=-1 --rounds 2", "modify Okra Rage --remove")
@rounds_option
@flag("--remove", "End it now.")
@plays("WHO NAME [STAT=N...]")
def command(who: str, name: str, stats: tuple[str, ...], **options: Any) -> Modify:
    """Give a named change to any stats or rolls."""
    return Modify(who, name, changes(*stats), **options)

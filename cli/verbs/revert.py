from typing import Any

from cli.grammar.options import free_option
from cli.grammar.steps import plays
from cli.grammar.verb import Task, verb
from eventsrc.commands import Revert


@verb(Task.FIGHT, "revert Okra")
@free_option
@plays("[WHO]")
def command(who: str, **options: Any) -> Revert:
    """Leave a Transformation."""
    return Revert(who, **options)

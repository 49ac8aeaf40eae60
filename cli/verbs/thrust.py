from typing import Any

from cli.grammar.options import flag, into_option
from cli.grammar.steps import plays
from cli.grammar.verb import Task, verb
from eventsrc.commands import Thrust


@verb(Task.FIGHT, "thrust Daikon Okra", "thrust Okra --prone")
@flag("--prone", "Knock them Prone instead of away.")
@flag("--sudden-stop", "The target makes a Sudden Stop.")
@into_option
@plays("[WHO] TARGET")
def command(who: str, target: str, **options: Any) -> Thrust:
    """Shove a character away, or to the ground."""
    return Thrust(who, target, **options)

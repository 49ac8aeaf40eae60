from cli.grammar.steps import plays
from cli.grammar.verb import Task, verb
from eventsrc.commands import Flee


@verb(Task.MOVE, "flee Daikon")
@plays("[WHO]")
def command(who: str) -> Flee:
    """Try to escape the encounter."""
    return Flee(who)

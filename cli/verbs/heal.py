from typing import Any

from cli.grammar.options import flag
from cli.grammar.steps import plays
from cli.grammar.values import number
from cli.grammar.verb import Task, verb
from eventsrc.commands import Heal


@verb(Task.OVERRIDE, "heal Okra 15", "heal Okra 10 --ki")
@flag("--ki", "Ki, not Life.")
@plays("WHO AMOUNT")
def command(who: str, amount: str, **options: Any) -> Heal:
    """Give back Life or Ki."""
    return Heal(who, number(amount), **options)

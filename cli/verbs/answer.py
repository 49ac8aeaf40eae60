from typing import Any

from cli.grammar.options import option
from cli.grammar.steps import plays
from cli.grammar.values import NUMBER
from cli.grammar.verb import Task, verb
from eventsrc.commands import Answer


@verb(
    Task.TURNS,
    "answer parry",
    "answer move F6",
    "answer move F6 boost",
    "answer 7 3",
    "answer total 15 natural 7",
)
@option("--cost", NUMBER, "Ki to pay along with it.")
@plays("OPTION [ARGUMENT...]")
def command(chosen: str, argument: tuple[str, ...], **options: Any) -> Answer:
    """Answer the open question.

    For dice rolled at the table, give their faces, or the total with its natural result. A move
    aside takes a Square, `up N` or `down N`, and `boost` or `rapid`.
    """
    return Answer(chosen, " ".join(argument), **options)

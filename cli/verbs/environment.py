from typing import Any

from cli.grammar.paint_options import paints
from cli.grammar.verb import Task, verb
from eventsrc.commands import Paint
from eventsrc.rules.tables.modifiers import ENVIRONMENTS


@verb(
    Task.SET_UP,
    "environment underwater --in A10:T14",
    note=f"Environments: {', '.join(ENVIRONMENTS)}.",
)
@paints
def command(name: tuple[str, ...], **options: Any) -> Paint:
    """Change the environment: water, thin air, space, a bog."""
    return Paint("environment", " ".join(name), **options)

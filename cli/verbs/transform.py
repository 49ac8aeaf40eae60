from typing import Any

from cli.grammar.options import flag, free_option
from cli.grammar.steps import plays
from cli.grammar.values import changes
from cli.grammar.verb import Task, verb
from eventsrc.commands import Transform


@verb(
    Task.FIGHT, 'transform Okra "Super Saiyan" tier=+1 wound=+4 --glow', 'transform "Super Saiyan"'
)
@flag("--glow", "It has an Illuminating Aura.")
@free_option
@plays("[WHO] NAME [STAT=N...]")
def command(who: str, name: str, stats: tuple[str, ...], **options: Any) -> Transform:
    """Enter a Transformation: a named set of stat changes.

    Give the changes the first time; after that, the name is enough.
    """
    return Transform(who, name, changes(*stats), **options)

import click

from cli.grammar import catalog
from cli.grammar.help import CommandsPage, Help
from cli.grammar.options import flag
from cli.grammar.verb import Task, verb


@verb(Task.LOOK, "help", "help attack")
@click.argument("name", metavar="[COMMAND]", default="")
@flag("--markdown", "Print the list as a page of the manual.")
def command(name: str, markdown: bool) -> Help | CommandsPage:
    """List the commands, or explain one."""
    return CommandsPage() if markdown else Help(name and catalog.verb_name(name))

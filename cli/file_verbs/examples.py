import click

from cli import examples
from cli.grammar.verb import Task, verb
from cli.terminal.text import say


@verb(Task.FILES, "examples", "examples caldera")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the example scenarios, or print one to copy from."""
    if name:
        say(examples.text(name).splitlines())
        return
    say(f"{each:<9} {examples.summary(each)}" for each in examples.all_names())
    say(["", "To play one: dbu new fight.dbu --example NAME"])

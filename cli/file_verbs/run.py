import click

from cli.grammar.verb import Task, verb
from cli.shell import files, script
from cli.shell.invocation import open_encounter
from cli.terminal.look import Screen
from cli.terminal.text import plain, say


@verb(Task.FILES, "run round-1.txt", "run -")
@click.argument("name", metavar="SCRIPT")
def command(name: str) -> None:
    """Play a file of commands: all of them, or none.

    One command a line; # begins a comment. `-` reads standard input.
    """
    with open_encounter() as fight:
        played = script.play(fight, files.read_text(name), Screen.current(), files.label(name))
    say(line for each in played for line in each.transcript())
    if not played:
        say([f"There are no commands in {plain(files.label(name))}."])

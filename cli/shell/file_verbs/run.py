import click

from cli.importing import text_files
from cli.shell import script
from cli.shell.grammar.verb import Task, verb
from cli.shell.invocation import open_encounter
from cli.shell.terminal.campaign import news_lines
from cli.shell.terminal.query import Screen
from cli.shell.terminal.text import say
from cli.table.campaign.keeping_up import after_write
from cli.text import plain


@verb(Task.FILES, "run round-1.txt", "run -")
@click.argument("name", metavar="SCRIPT")
def command(name: str) -> None:
    """Play a file of commands: all of them, or none.

    One command a line; # begins a comment. `-` reads standard input.
    """
    with open_encounter() as fight:
        played = script.play(
            fight, text_files.read_text(name), Screen.current(), text_files.label(name)
        )
        news = after_write(fight)  # Do this once, since the script was stored in one transaction.
    say(line for each in played for line in each.transcript())
    if news:
        say(news_lines(news))
    if not played:
        say([f"There are no commands in {plain(text_files.label(name))}."])

import sys

import click

from cli.shell.grammar.options import flag
from cli.shell.grammar.verb import Task, verb
from cli.shell.invocation import open_encounter
from cli.shell.terminal.text import say
from cli.text import plain
from eventsrc.errors import Malformed


@verb(Task.FILES, "discord URL", "discord -", "discord --off", "discord")
# Take any number, since click's error for an extra argument would print the secret address.
@click.argument("address", nargs=-1, metavar="[URL]")
@flag("--off", "Forget the webhook, and post no more.")
def command(address: tuple[str, ...], off: bool) -> None:
    """Post the fight or campaign to a Discord channel; alone, say how that stands.

    URL is the channel's webhook. With - it is read from the input, which keeps it out of your
    shell's history. It is kept in your settings folder, and never in the file.
    """
    from cli.discord import ledger
    from cli.discord.channel import Channel
    from cli.discord.webhook import Webhook

    if len(address) + off > 1:
        raise Malformed("Give one webhook's address, or --off.")
    with open_encounter() as log:
        channel = Channel.of(log)
    if off:
        channel.disconnect()
    elif address:
        channel.connect(Webhook.parse(_pasted() if address[0] == "-" else address[0]))
    told = [ledger.status(channel).text]
    if address:
        told.append("`dbu serve` posts by itself. Without it, send what is waiting: dbu post")
    say(map(plain, told))


def _pasted() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("The webhook's address", hide_input=True, err=True))
    return sys.stdin.buffer.readline(1000).decode(errors="replace")

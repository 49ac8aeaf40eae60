from contextlib import suppress

from cli.grammar.options import option
from cli.grammar.values import NUMBER
from cli.grammar.verb import Task, verb
from cli.shell.invocation import Shell, encounter_file
from cli.terminal.text import plain, say


@verb(Task.FILES, "serve", "serve --host 192.168.1.20")
@option("--host", "ADDRESS", "This computer's address on the network, so that phones can follow.")
@option("--port", NUMBER, "By default 8077, or any free one if that is taken.")
def command(host: str | None, port: int | None) -> None:
    """Run the fight in a browser, with a link for the players to follow.

    The links are new each time. Without --host, they work on this computer alone.
    """
    from cli.web.guard import is_loopback
    from cli.web.server import Server

    table = Server(encounter_file().absolute(), Shell.current().author, host or "127.0.0.1", port)
    reach = "These work on this computer alone. For phones, add --host with its network address."
    if not is_loopback(table.guard.host):
        reach = "The connection is not encrypted, so use a network that you trust."
    told = [
        f"ARC:     {table.link(table.guard.arc)}",
        f"Players: {table.link(table.guard.players)}",
        reach,
        "Keep the first to yourself. Ctrl-C stops the table; every step is already saved.",
    ]
    say(map(plain, told))
    with suppress(KeyboardInterrupt):
        table.run_here()

import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from cli.shell.grammar.options import flag
from cli.shell.grammar.serving_options import serving_options
from cli.shell.grammar.verb import Task, verb
from cli.shell.invocation import Shell
from cli.shell.terminal.query import Screen
from cli.shell.terminal.text import say
from cli.shell.terminal.warning import warn
from cli.text import plain


@verb(Task.FILES, "table", "table --host 192.168.1.20")
@serving_options
@flag("--new-links", "Revoke the first page's link, and the ARC's link to every fight.")
def command(host: str | None, port: int | None, public_url: str | None, new_links: bool) -> None:
    """Open the first page in a browser: your campaigns and fights, the examples, or a new one.

    It needs no file. New fights are saved in this folder, and each is served as by `dbu serve`.
    In a campaign's folder, it opens that campaign.
    """
    from cli.web.lobby import Lobby
    from cli.web.server import Server

    lobby = Lobby(Path(), Shell.current().author, warn)
    server = Server(host, port, public_url, lobby.routes)
    if new_links:
        lobby.links.renew_all()
        lobby.links.renew_arc_links()
    lobby.resume(server.fights)
    link = lobby.landing(server.fights)
    told = [
        f"ARC: {link}",
        lobby.warning,
        server.fights.guard.reach,
        f"Point the proxy at {server.address}." if public_url else "",
        "Keep that link to yourself. Ctrl-C stops the table; every step is already saved.",
    ]
    say(map(plain, filter(None, told)))
    # On a thread, since opening some browsers blocks until they exit.
    if Screen.current().interactive:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run_here()

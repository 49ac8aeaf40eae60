from contextlib import suppress

from cli.shell.grammar.options import flag
from cli.shell.grammar.serving_options import serving_options
from cli.shell.grammar.verb import Task, verb
from cli.shell.invocation import Shell, encounter_file
from cli.shell.terminal.text import say
from cli.shell.terminal.warning import warn
from cli.table.seats import Seat
from cli.text import plain

_LABELS = {"arc": "ARC:    ", "spectator": "Players:", "player": "Seat {}:"}


@verb(
    Task.FILES,
    "serve",
    "serve --host 192.168.1.20",
    "serve --public-url https://table.example.org",
)
@serving_options
@flag("--new-links", "Revoke every link of this fight or its campaign, and make new ones.")
def command(host: str | None, port: int | None, public_url: str | None, new_links: bool) -> None:
    """Run the fight or campaign in a browser, with a link for each player.

    The links outlive a restart, and a campaign's lead to each of its fights. Without --host or
    --public-url, they work on this computer alone.
    """
    from cli.web import recent
    from cli.web.served_campaign import to_serve
    from cli.web.server import Server

    def announce(seat: Seat, token: str) -> None:
        link = server.fights.link(token) if seat.is_arc else server.fights.link_to_share(token)
        with suppress(OSError):  # Keep serving even if the terminal has been closed.
            say([plain(f"{_LABELS[seat.role].format(seat.name)} {link}")])

    served = to_serve(encounter_file().absolute(), Shell.current().author, warn)
    server = Server(host, port, public_url)
    if new_links:
        served.links.renew_all()
    for seat, token in served.read_links().items():
        announce(seat, token)
    recent.remember(served.table.path)
    served.on_link = announce
    server.fights.served.append(served)
    told = [
        served.warning,
        server.fights.guard.reach,
        f"Point the proxy at {server.address}." if public_url else "",
        "Keep the first to yourself. Ctrl-C stops the table; every step is already saved.",
    ]
    say(map(plain, filter(None, told)))
    with suppress(KeyboardInterrupt):
        server.run_here()

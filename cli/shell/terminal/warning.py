"""Print a warning from a background thread."""

from contextlib import suppress

from cli.shell.terminal.style import stylize
from cli.shell.terminal.text import say
from eventsrc.errors import Unusable


def warn(text: str) -> None:
    with suppress(OSError, Unusable):  # Keep serving even if the terminal has been closed.
        say([stylize(text, "yellow")], err=True)

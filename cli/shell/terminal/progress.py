"""Shows the progress of a long command in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import click

from cli.table.progress_meter import ProgressMeter
from eventsrc import progress

PATIENCE_SECONDS = 1.0


class _Line:
    """On standard error: one line that a terminal rewrites, or elsewhere a line now and then."""

    def __init__(self) -> None:
        self._live, self._drawn = sys.stderr.isatty(), False
        self._to_file = sys.stdout.seekable() and not sys.stdout.isatty()
        self.meter = ProgressMeter(self._show, PATIENCE_SECONDS, 0.2 if self._live else 5)

    def clear_progress(self) -> None:
        if self._drawn:
            self._drawn = False
            click.echo("\r\x1b[K", nl=False, err=True)
        if not self._to_file:  # Output already shows progress, and a pager may be using the screen.
            self.meter.postpone()

    def _show(self, words: str) -> None:
        self._drawn = self._live
        click.echo(f"\r{words}\x1b[K" if self._live else words, nl=not self._live, err=True)


_LINE = ContextVar[_Line | None]("line", default=None)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show progress for the one command that runs inside."""
    token = _LINE.set(line := _Line())
    try:
        with progress.watched(line.meter.count):
            yield
    finally:
        line.clear_progress()
        _LINE.reset(token)


def clear_progress() -> None:
    """Clear the progress line. Call it before writing anything else to the terminal."""
    if line := _LINE.get():
        line.clear_progress()

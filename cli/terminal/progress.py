"""A count of the work done, for what turns out to take long."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

import click

T = TypeVar("T")

PATIENCE_SECONDS = 1.0


def with_progress(items: Iterable[T], most: int, label: str) -> Iterator[T]:
    """On standard error: one line that a terminal rewrites, or elsewhere a line now and then."""
    live = sys.stderr.isatty()
    due, shown = monotonic() + PATIENCE_SECONDS, False
    try:
        for done, item in enumerate(items):
            if monotonic() >= due:
                told = f"{label}: {100 * done // most}%"
                click.echo(f"\r{told}" if live else told, nl=not live, err=True)
                due, shown = monotonic() + (0.2 if live else 5), True
            yield item
    finally:
        if shown and live:
            click.echo("\r\x1b[K", nl=False, err=True)

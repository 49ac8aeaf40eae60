from importlib.resources import files
from itertools import count
from pathlib import Path

import click

from cli import examples
from cli.grammar import words
from cli.grammar.verb import Task, verb
from cli.shell import script
from cli.terminal.ink import faint, ink
from cli.terminal.request import Screen
from cli.terminal.text import say
from eventsrc import scenario
from eventsrc.encounter import Encounter
from projections.battlefield import fold

_SEED = "quarry"
_THEN = (
    ("show", "the map and the roster"),
    ("replay", "watch it again, step by step"),
    ("why Daikon life", "the working behind any number"),
    ("rewind --round 2", "go back, and play it your way"),
    ("--help", "everything else"),
)


@verb(Task.FILES, "demo", "demo quarry.dbu")
@click.argument("file", required=False)
def command(file: str | None) -> None:
    """Play a bundled fight, and leave its file to explore."""
    path, screen = Path(file) if file else _unused_name(), Screen.current()
    create = scenario.read(examples.text("quarry"))
    with Encounter.create(path, fold, create, seed=_SEED, line="new demo.dbu quarry.toml") as fight:
        for line in (files("cli") / "data" / "demo.txt").read_text(encoding="utf-8").splitlines():
            if line.startswith("#"):
                say(["", ink(line.lstrip("# "), "bright_cyan", bold=True)])
            for played in script.play(fight, line, screen):
                say(played.transcript())
    alone = list(Path().glob("[!.]*.dbu")) == [path]
    dbu = "dbu" if alone else words.join(["dbu", "-f", str(path)])
    say(["", ink(f"To see it in a browser: `{dbu} serve`, or `{dbu} export fight.html`.")])
    say([ink(f"The fight is in {path}. Try next:", bold=True)])
    say(f"  {ink(f'{dbu} {line:<22}')}{faint(does)}" for line, does in _THEN)


def _unused_name() -> Path:
    """An earlier demo may have been played on since, so it is never overwritten."""
    names = (Path(f"demo{f'-{number}' * (number > 1)}.dbu") for number in count(1))
    return next(path for path in names if not path.exists())

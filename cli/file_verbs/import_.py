from pathlib import Path
from typing import Any

import click

from cli.grammar import words
from cli.grammar.options import flag, option, those_given, why_option
from cli.grammar.values import DISTANCE
from cli.grammar.verb import Task, typed_words, verb
from cli.importing import source
from cli.shell import files
from cli.shell.invocation import open_encounter
from cli.shell.performing import perform
from cli.table.requests import Play
from cli.table.service import Table
from cli.terminal.look import Screen
from cli.terminal.text import plain, say
from eventsrc import names, scenario
from eventsrc.commands import AddCharacters, Command
from eventsrc.commands.extras import Typed
from eventsrc.errors import Malformed
from eventsrc.fields.field import about
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield

Imported = tuple[Command, list[str]]
_MAPS = (".dd2vtt", ".uvtt", ".df2vtt")
_MAP_OPTIONS = ("material", "door_material", "length", "height", "objects", "no_picture")


@verb(
    Task.FILES,
    "import party.csv --team heroes",
    "import temple.dd2vtt --material stone --door-material wood",
    "import party.toml",
)
@click.argument("name", metavar="ROSTER_OR_MAP")
@option("--team", "NAME", "Roster: the team of those whose row names none.")
@option("--sheet", "NAME", "Roster: which sheet of a workbook.")
@option("--material", "NAME", "Map: what the walls are made of; by default, stone.")
@option("--door-material", "NAME", "Map: what the doors are made of; by default, the same.")
@option("--length", DISTANCE, "Map: how many Squares of wall break as one; by default, 3.")
@option("--height", DISTANCE, "Map: how many levels the walls fill; by default, 1.")
@flag("--objects", "Map: take the outlines of objects for walls too.")
@flag("--no-picture", "Map: leave out its picture.")
@why_option
@flag("--force", "Waive the rules' limits. The log records it.")
@flag("--dry-run", "Show what would happen, and write nothing.")
def command(name: str, why: str | None, force: bool, dry_run: bool, **options: Any) -> None:
    """Add a roster's characters, or a map's walls and doors.

    A roster is CSV, TSV or xlsx, or a party that was exported as .toml. A map is Universal VTT:
    .dd2vtt or .uvtt.
    """
    screen, suffix = Screen.current(), Path(name).suffix.lower()
    given = those_given(options)
    with open_encounter() as fight:
        if suffix in _MAPS:
            _allow(given, "a map", *_MAP_OPTIONS)
            wanted, told = _map(name, fight.state_at(), **given)
        elif suffix == ".toml":
            _allow(given, "a .toml file")
            wanted, told = _party(name)
        else:
            source.check_format(name)
            allowed = ("team", "sheet") if suffix in source.WORKBOOKS else ("team",)
            _allow(given, "this roster", *allowed)
            wanted, told = _roster(name, screen, **given)
        play = Play(wanted, Typed(why or "", force), dry_run, words.join(typed_words()))
        say([*told, *perform(Table.of(fight), play, screen)])


def _allow(given: dict[str, Any], what: str, *allowed: str) -> None:
    if others := [f"--{key.replace('_', '-')}" for key in given if key not in allowed]:
        raise Malformed(f"Leave out {names.listed(others)}: that is not for {what}.")


def _map(name: str, state: Battlefield, objects: bool = False, **given: Any) -> Imported:
    from cli.importing import building, uvtt

    with about(name):
        drawn = uvtt.read(source.read_bytes(name, limits.MAP_FILE_BYTES), objects)
        laid, told = building.lay(drawn, [*state.characters, *state.features], **given)
    return laid, list(map(plain, told))


def _party(name: str) -> Imported:
    text = files.read_text(name)
    with about(name):
        read = scenario.read(text)
    more = read.features or read.paints
    note = "Only the characters are imported. For the whole scenario, use `dbu new`."
    return AddCharacters(read.recruits), ([note] if more else [])


def _roster(name: str, screen: Screen, team: str = "", sheet: str | None = None) -> Imported:
    from cli.importing import account, roster
    from cli.importing.sheet import from_text

    text = None if Path(name).suffix.lower() in source.WORKBOOKS else files.read_text(name)
    with about(files.label(name)):
        if text is None:
            from cli.importing import workbook

            table = workbook.read(source.read_bytes(name, limits.WORKBOOK_BYTES), sheet)
        else:
            table = from_text(text)
        found = roster.read(table, team)
    return AddCharacters(found.recruits), list(account.of_roster(found, screen.width))

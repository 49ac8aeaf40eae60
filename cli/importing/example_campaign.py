"""Play a bundled campaign, whose weeks are written as the lines that an ARC would type."""

import shutil
import tomllib
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cli import examples
from cli.importing.new_fight import unused_path
from cli.shell import script
from cli.shell.terminal.query import Screen
from cli.table.campaign.service import Campaign
from cli.text import join_words
from eventsrc import scenario
from eventsrc.commands import ChangeHouse
from eventsrc.encounter import Encounter
from eventsrc.errors import Unusable
from eventsrc.log.draft import drafting
from projections.battlefield import fold


def play(name: str, path: Path, author: str | None) -> None:
    """Write the campaign, and its fights beside it. If one cannot be written, none is left."""
    with TemporaryDirectory() as scratch, ExitStack() as drafts:
        _play(name, Path(scratch, path.name), author)
        made = {it.name for it in Path(scratch).iterdir() if not it.name.startswith(".")}
        # Drafts are published in reverse, so the campaign appears once its fights are there.
        for file in sorted(made, key=lambda it: it != path.name):
            shutil.copyfile(Path(scratch, file), drafts.enter_context(drafting(path.parent / file)))


def play_apart(name: str, folder: Path, author: str | None) -> Path:
    """Play it in a new subfolder, so that it is not mistaken for this folder's campaign."""
    own = unused_path(folder, name, "")
    try:
        own.mkdir()
    except OSError as error:
        raise Unusable(f"Cannot create {own}: {error.strerror}.") from None
    play(name, path := own / f"{name}.dbu", author)
    return path


def _play(name: str, path: Path, author: str | None) -> None:
    party = scenario.read(examples.campaign_text(name, "party"))
    line = join_words(["new", path.name, "--campaign", "--example", name])
    with Campaign.begin(path, party, seed=name, author=author, line=line) as campaign:
        for week in tomllib.loads(examples.campaign_text(name, "weeks"))["week"]:
            _play_week(campaign, name, week, author)


def _play_week(campaign: Campaign, name: str, week: dict[str, Any], author: str | None) -> None:
    log, home = campaign.log, campaign.path
    for seat, characters in week.get("seats", {}).items():
        log.give_seat(seat, characters)
    if "house" in week:
        log.execute(ChangeHouse(scenario.read_house(week["house"])), line="house house.toml")
    script.play(log, week.get("before", ""), Screen())
    path, absent = home.with_name(f"{home.stem}-{week['name']}.dbu"), week.get("without", [])
    create = scenario.read(examples.campaign_text(name, week["name"]))
    without = ["--without", ",".join(absent)] if absent else []
    line = join_words(["new", path.name, f"{week['name']}.toml", "--in", home.name, *without])
    campaign.new_fight(path, create, absent, seed=week["name"], line=line)
    with Encounter.open(path, fold, author=author) as fight:
        script.play(fight, week["play"], Screen())
    campaign.catch_up()

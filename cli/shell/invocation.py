"""Find the file and the author for a shell command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from attrs import Factory, frozen

from cli.shell.terminal.warning import warn
from cli.table.campaign import folder
from cli.table.campaign.service import Campaign
from eventsrc import names
from eventsrc.encounter import Encounter
from eventsrc.errors import Ambiguous, Damaged, DbuError, Refused, Unusable, WayOut
from projections.battlefield import fold


@frozen
class Shell:
    """The global options, -f and --author."""

    file: str | None = None
    author: str | None = None
    told: set[str] = Factory(set)  # A command may look for its file twice, and warns once.

    @classmethod
    def current(cls) -> "Shell":
        return click.get_current_context().find_object(cls) or cls()

    @property
    def named_file(self) -> str | None:
        return self.file or os.environ.get("DBU_FILE") or None


def encounter_file() -> Path:
    """Return the file from -f, else $DBU_FILE, else the one that the folder means.

    That is its only .dbu file, or its campaign's fight in play, or else that campaign.
    """
    if named := Shell.current().named_file:
        return Path(named)
    if len(found := _logs_here()) == 1:
        return found[0]
    with Campaign.unread(_campaign_here(found), Shell.current().author) as campaign:
        with suppress(Damaged):
            _report_catching_up(campaign)
            if fight := campaign.at_hand():
                return fight.path
        return campaign.path


def campaign_file() -> Path:
    """Return the campaign that is named, or that of the fight that is named, or the folder's."""
    named = Shell.current().named_file
    if not named and len(found := _logs_here()) > 1:
        return _campaign_here(found)
    with Encounter.open(Path(named) if named else found[0], fold) as log:
        if path := log.path if log.is_campaign else folder.campaign_of(log):
            return path
        if log.home:
            raise Unusable(f"Cannot find or read {log.home.file}, the campaign of {log.path}.")
    raise Refused(
        f"{log.path} is in no campaign.",
        way_out=WayOut("To begin one from it", f"new CAMPAIGN.dbu {log.path} --campaign"),
    )


@contextmanager
def open_encounter() -> Iterator[Encounter]:
    """If a campaign's folder chose the file, a write ends by saying where it went."""
    shell = Shell.current()
    with Encounter.open(encounter_file(), fold, author=shell.author) as log:
        # If the folder chose the file, the campaign has already caught up.
        chosen = not shell.named_file and len(_logs_here()) > 1
        if not chosen:
            catch_up(log)
        count = log.count if chosen else 0
        yield log
        if chosen and log.count != count:
            warn(_written_to(log))


def _written_to(log: Encounter) -> str:
    if log.is_campaign:
        return f"Written to {log.path}, the campaign."
    if log.home and not log.step().round:
        return f"Written to {log.path}. To change the campaign, use -f {log.home.file}."
    return f"Written to {log.path}."


def catch_up(log: Encounter) -> None:
    """If this is a campaign, take what is new in its fights. The command reports any damage."""
    with suppress(DbuError):
        if log.is_campaign:
            _report_catching_up(Campaign(log))


def _report_catching_up(campaign: Campaign) -> None:
    campaign.catch_up()
    fights = campaign.fights()
    told = [it.problem.text for it in fights if it.problem and not it.ended]
    if changed := [it.file for it in fights if it.id in campaign.changed]:
        from cli.table.campaign.wording import drift_text

        told.append(f"{campaign.path} has caught up with {names.listed(changed)}.")
        told += [drift_text(it) for it in fights if it.drift]
    shell = Shell.current()
    for text in told:
        if text not in shell.told:
            shell.told.add(text)
            warn(text)


def _logs_here() -> list[Path]:
    if found := folder.logs_in(Path()):
        return found
    raise Unusable(
        "There is no .dbu file in this folder. Begin one with `dbu new fight.dbu`, "
        "or name one with -f FILE."
    )


def _campaign_here(logs: list[Path]) -> Path:
    if len(campaigns := folder.campaigns_in(Path())) == 1:
        return campaigns[0]
    held = names.listed(path.name for path in campaigns or logs)
    raise Ambiguous(f"This folder holds {held}. Choose with -f FILE, or set DBU_FILE.")

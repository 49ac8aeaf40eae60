"""What a write to a fight means for its campaign. The table calls this, so every face has it."""

import shlex

from attrs import evolve, frozen

from cli.table.campaign import folder
from cli.table.campaign.service import Campaign, Fight, Problem
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError
from eventsrc.log.entries import Step
from eventsrc.model.campaign import Drift
from eventsrc.worded import prefixed


@frozen
class News:
    """For the ARC alone."""

    campaign: str  # Its file's name.
    taken: Fight | None = None  # This fight, if its results went home or were taken back.
    corrected: bool = False  # Whether they replace earlier ones.
    outdated: tuple[Fight, ...] = ()  # Those that now turn out to have begun from old numbers.
    updated: tuple[Step, ...] = ()  # The steps that brought a prepared fight up to date.
    unfinished: tuple[Fight, ...] = ()  # As a fight starts: those whose results it lacks.
    problem: Problem | None = None
    undone: tuple[Fight, ...] = ()  # In a campaign: those whose results were just undone.
    party: tuple[Drift, ...] = ()  # What a correction changed of the party as it stands.
    foreseen: bool = False  # For a preview: nothing has been changed yet.


def before_start(fight: Encounter) -> News | None:
    """Bring a prepared fight up to date. Call it in the transaction that starts the fight."""
    if not fight.home:
        return None
    from cli.table.campaign import exchange, preparing, reading

    if reading.has_started(fight):
        return None
    try:
        if (path := folder.campaign_of(fight)) is None:
            return _unreached(fight.home.file, "It starts from the party as it was copied.")
        with Campaign.open(path, fight.author) as campaign:
            updated = preparing.bring_up_to_date(campaign.log, fight)
            listed = campaign.log.state_at().fights.get(fight.id)
            if updated and listed and listed.opened:
                exchange.let_in(campaign.log, fight, listed)
            others = (it for it in campaign.fights() if it.id != fight.id)
            unfinished = tuple(it for it in others if it.status == "playing")
            return News(path.name, updated=updated, unfinished=unfinished)
    except DbuError as error:
        text = prefixed("The party could not be brought up to date. ", error.reason)
        return News(fight.home.file, problem=Problem("unreadable", text))


def after_write(fight: Encounter) -> News | None:
    """The write is stored, so trouble here is only reported. The next opening catches up."""
    try:
        if not (fight.home or folder.has_known_campaign(fight.path.parent)):
            return None
        if (path := folder.campaign_of(fight)) is None:
            later = "It catches up when it is next opened."
            return fight.home and _unreached(fight.home.file, later)
        with Campaign.unread(path, fight.author) as campaign:
            before = {it.id: it for it in campaign.fights()}
            told = {(it.id, it.drift) for it in before.values()}
            was = campaign.log.state_at()
            campaign.catch_up()
            after = campaign.fights()
            own = next((it for it in after if it.id == fight.id), None)
            had_ended = fight.id in before and before[fight.id].ended
            taken = own and own.id in campaign.changed and (own.ended or had_ended)
            outdated = (it for it in after if it.drift and (it.id, it.drift) not in told)
            problem = own.problem if own else _unlisted(fight, path.name)
            news = News(
                path.name, own if taken else None, had_ended, tuple(outdated), problem=problem
            )
            if not (taken and had_ended):
                return news
            from cli.table.campaign.exchange import party_changes

            return evolve(news, party=party_changes(was, campaign.log.state_at()))
    except DbuError as error:
        text = prefixed("The campaign has not caught up with this. ", error.reason)
        return News("", problem=Problem("behind", text))


def _unlisted(fight: Encounter, campaign: str) -> Problem:
    way_out = f"To list it again: dbu fights --take {shlex.quote(str(fight.path))}"
    return Problem("behind", f"{campaign} does not list this fight. {way_out}")


def _unreached(file: str, so: str) -> News:
    return News(
        file, problem=Problem("missing", f"The campaign {file} cannot be found or read. {so}")
    )

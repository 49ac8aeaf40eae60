"""Draw the fights that changed a campaign's value: the last in full, and a command for the rest."""

from collections.abc import Iterator

from cli.shell.terminal.reasons import draw_history
from cli.shell.terminal.style import faint, stylize
from cli.table.campaign import folder, leads
from cli.text import join_words
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError
from eventsrc.events import ResultsTaken
from projections.history.disputes import by_entry
from projections.provenance.history import History, history


def draw_leads(campaign: Encounter, found: History, at: int | None) -> Iterator[str]:
    if not (results := leads.results_behind(found)):
        return
    who = campaign.state_at(at).id_of(found.subject)
    *earlier, last = results
    yield ""
    for taken in earlier:
        asking = join_words(["dbu", "-f", taken.file, "why", who, found.field])
        yield f"{stylize(f'In {taken.file}:', bold=True)} {faint(asking)}"
    try:
        yield from _inside(campaign, last, who, found.field)
    except DbuError as error:
        yield f"{stylize(f'In {last.file}:', bold=True)} {stylize(error.reason, 'yellow')}"


def _inside(campaign: Encounter, taken: ResultsTaken, who: str, field: str) -> list[str]:
    with leads.opened(campaign, taken) as fight:
        name = fight.state_at(taken.step).latest_names().get(who, who)
        lines = draw_history(history(fight, name, field, taken.step), by_entry(fight))
        file = folder.relative(fight.path, campaign.path.parent)
        return [stylize(f"In {file}:", bold=True), *(line and f"  {line}" for line in lines)]

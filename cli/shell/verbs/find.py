import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click
from attrs import frozen

from cli.shell.grammar.options import flag
from cli.shell.grammar.verb import Task, verb
from cli.shell.invocation import Shell
from cli.shell.terminal.query import Query, Screen
from cli.shell.terminal.style import aligned, faint, stylize
from cli.shell.terminal.warning import warn
from cli.table.seats import ARC
from eventsrc.encounter import Encounter

if TYPE_CHECKING:
    from cli.table.search.hits import Found


@frozen
class Find(Query):
    text: str
    limit: int
    as_json: bool
    widely: bool  # In a campaign's fight, search the whole campaign.

    def perform(self, fight: Encounter, screen: Screen) -> Iterable[str]:
        found = self._search(fight)
        if self.as_json:
            for caveat in _caveats(found):
                warn(caveat)
            hits = [{"file": it.file, "step": it.step, "text": it.text} for it in found.hits]
            return [json.dumps(hits)]
        rows = [(faint(it.file), faint(f"#{it.step}"), stylize(it.text)) for it in found.hits]
        lines = aligned(rows) if rows else [faint("Nothing was found.")]
        return [*lines, *(stylize(it, "yellow") for it in _caveats(found))]

    def _search(self, log: Encounter) -> "Found":
        # Imported late to keep `dbu help` fast.
        from cli.table.campaign.folder import campaign_of
        from cli.table.campaign.service import Campaign
        from cli.table.search.one_fight import search_fight
        from cli.table.search.whole_campaign import search_campaign

        if log.is_campaign:
            (campaign := Campaign(log)).catch_up()
            return search_campaign(campaign, ARC, self.text, self.limit)
        if self.widely and (home := campaign_of(log)):
            with Campaign.open(home, log.author) as campaign:
                return search_campaign(campaign, ARC, self.text, self.limit)
        return search_fight(log, ARC, self.text, self.limit)


def _caveats(found: "Found") -> Iterator[str]:
    yield from (f"{it.file} was not searched. {it.reason}" for it in found.unread)
    if found.more:
        yield f"There are more than these {len(found.hits)}. Type more text, or raise --limit."


@verb(Task.LOOK, "find wall", 'find "long range" --json')
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--limit", type=click.IntRange(1, 1_000_000), default=100, help="Show this many, and not 100."
)
@flag("--json as_json", "Print a list of objects, each with file, step and text.")
def command(text: tuple[str, ...], limit: int, as_json: bool) -> Find:
    """Search the story, notes, disputes and rulings, of a fight or a whole campaign.

    Case and accents do not matter, and no character has a special meaning. Remarks come before
    the story, and each from the newest. To search one fight of a campaign, name it with -f.
    """
    return Find(" ".join(text), limit, as_json, widely=not Shell.current().named_file)

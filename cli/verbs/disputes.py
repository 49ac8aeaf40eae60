from collections.abc import Iterator

from attrs import frozen

from cli.grammar.options import one_of
from cli.grammar.verb import Task, verb
from cli.terminal.ink import faint, ink
from cli.terminal.look import Look, Screen
from cli.terminal.report import headline
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from projections.history.disputes import disputes


@frozen
class Disputes(Look):
    only: str | None = None

    def perform(self, fight: Encounter, screen: Screen) -> Iterator[str]:
        found = [
            d for d in disputes(fight) if self.only != ("settled" if d.status == "open" else "open")
        ]
        for dispute in found:
            raised, entry = dispute.remark, fight.entry(dispute.entry)
            status = ink(dispute.status, "yellow" if dispute.status == "open" else "green")
            yield f"{ink(f'Dispute {raised.number}', bold=True)}, {status}"
            amended = f", amended from {raised.about}" if dispute.entry != raised.about else ""
            line = f": {headline(entry)}" if isinstance(entry, Step) else ""
            yield f"  about entry {dispute.entry}{amended}{line}"
            yield ink(f"  {raised.author}: {raised.text}")
            for ruling in dispute.rulings:
                yield ink(f"  {ruling.author}, {ruling.verdict or 'ruling'}: {ruling.text}")
        if not found:
            yield faint(f"There is no {f'{self.only} ' if self.only else ''}dispute.")


@verb(Task.AUDIT, "disputes", "disputes --open")
@one_of("only", open="Only those without a ruling.", settled="Only those with one.")
def command(only: str | None) -> Disputes:
    """List the disputes, open or settled."""
    return Disputes(only)

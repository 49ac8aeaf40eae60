from collections.abc import Iterable, Iterator

import click
from attrs import frozen

from cli.shell.grammar.verb import Task, at_option, verb
from cli.shell.terminal.disputes import draw_changes
from cli.shell.terminal.entries import draw_aside, draw_remarks
from cli.shell.terminal.query import Query, Screen
from cli.shell.terminal.reasons import draw_explanation, draw_history
from cli.shell.terminal.report import headline
from cli.shell.terminal.standing import draw_in_force
from cli.shell.terminal.style import faint, stylize
from cli.table.entry_names import entry_in_play, entry_number
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed
from eventsrc.log.entries import Step
from eventsrc.names import candidates, folded
from projections.history.disputes import by_entry, disputes
from projections.history.standing import cited, in_force
from projections.history.versions import InPlay, earlier_versions
from projections.provenance.causes import Node, explain
from projections.provenance.history import history


@frozen
class Why(Query):
    subject: str | None = None
    field: str = ""
    at: str | None = None

    def perform(self, fight: Encounter, screen: Screen) -> Iterable[str]:
        at = None if self.at is None else entry_number(fight, self.at)
        if self.subject is None:
            return _of_entry(fight, fight.step(at).number, at)
        if self.field:
            return _of_value(fight, self.subject, self.field, at)
        return _of_entry(fight, _entry_named(fight, self.subject, at), at)


def _entry_named(fight: Encounter, word: str, at: int | None) -> int:
    """Resolve an entry number or bookmark. A character's name here means a field is missing."""
    bookmarks, state = fight.bookmarks(), fight.state_at()
    if not word.removeprefix("#").isdecimal() and folded(word) not in map(folded, bookmarks):
        bodies = map(folded, (*state.characters, *state.features))
        if folded(word) in bodies or not candidates(word, bookmarks):
            raise Malformed(
                f"Name a value too, like `dbu why {word[:80]} life`, "
                "or give an entry's number or bookmark."
            )
    return entry_in_play(fight, word, at)


def _of_value(fight: Encounter, subject: str, field: str, at: int | None) -> Iterator[str]:
    found = history(fight, subject, field, at)
    yield from draw_history(found, by_entry(fight, at))
    nodes = (node for it in found.changes for node in (it.node, *it.causes, *it.rolls))
    yield from _standing(fight, nodes, cited("", found.terms))
    if fight.is_campaign:
        # Imported late, as only a campaign needs it.
        from cli.shell.terminal.leads import draw_leads

        yield from draw_leads(fight, found, at)


def _standing(fight: Encounter, nodes: Iterable[Node], also: Iterable[str] = ()) -> Iterator[str]:
    """Draw the standing rulings on the rules that the working cites, once each."""
    rules = [*also, *(rule for it in nodes for rule in cited(it.event.rule, it.line.terms))]
    rulings = in_force(fight)
    return draw_in_force(rulings[rule] for rule in dict.fromkeys(rules) if rule in rulings)


def _of_entry(fight: Encounter, number: int, at: int | None) -> Iterator[str]:
    entry = fight.entry(number)
    if isinstance(entry, Step):
        explanation = explain(fight, number, at)
        in_play = InPlay(fight, at).entry_of(entry) == number
        yield from draw_explanation(
            explanation, by_entry(fight, at if in_play else explanation.orders[-1].entry)
        )
        yield from _standing(fight, explanation.nodes().values())
        shown = {order.entry for order in explanation.orders}
        yield from draw_changes(
            dispute
            for dispute in disputes(fight, at)
            if any(step.number in shown for step in (*dispute.was, *dispute.now))
        )
        yield from _versions(fight, entry)
        if not in_play:
            yield faint("This step is no part of the fight as it stands.")
        return
    yield draw_aside(entry)
    rulings = (r for r in fight.remarks() if r.kind == "ruling" and r.about == number)
    others = by_entry(fight, at).get(number, ())
    yield from draw_remarks([*rulings, *others])


def _versions(fight: Encounter, step: Step) -> Iterator[str]:
    if versions := earlier_versions(fight, step):
        yield stylize("Earlier versions:", bold=True)
    for old, amendment in versions:
        yield f"  {headline(old)}  {faint(f'(dbu why {old.first_number} --at {old.number})')}"
        change = f"entry {amendment.about_number} {amendment.text}"
        yield stylize(f"    until amendment {amendment.number}: {change}")


@verb(Task.AUDIT, "why Okra life", "why Wall hardness", "why C4 weather", "why 7")
@click.argument("subject", metavar="[ENTRY | WHO", required=False)
@click.argument("field", metavar="FIELD]", nargs=-1)
@at_option
def command(subject: str | None, field: tuple[str, ...], at: str | None) -> Query:
    """Show the working behind a value, or behind an entry.

    WHO is a character, a Feature or a Square, also one that is gone. FIELD is any field of the
    scenario, a stat such as dodge, a condition, or a path such as gear.Buckler.life. Alone,
    `why` explains the latest step.
    An entry, by number or bookmark, comes with its disputes, notes and earlier versions. In a
    campaign, a value leads on into the last fight that changed it.
    """
    return Why(subject, " ".join(field), at)

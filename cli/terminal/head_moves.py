"""Say what an undo, a redo or a rewind did, and how to return."""

from collections.abc import Iterator

import click

from cli.terminal.report import headline
from cli.terminal.status import waiting
from cli.terminal.text import plain
from eventsrc.encounter import Encounter
from eventsrc.log.entries import HeadMove, Step
from eventsrc.names import counted, listed
from projections.history.between import amendment_moved, steps_between

_SHOWN = 8


def account(fight: Encounter, move: HeadMove) -> list[str]:
    step = fight.step(move.head)
    when = f": round {step.round}" if step.round else ""
    turn = f", the turn of {plain(listed(step.turn))}" if step.turn else ""
    way_back = "dbu redo" if move.kind != "redo" else f"dbu rewind {move.origin}"
    if amendment := amendment_moved(fight, move):
        done, way_back = ("Took", way_back) if move.kind == "undo" else ("Brought", "dbu undo")
        title = click.style(f"{done} back the amendment:", bold=True)
        told = [f"{title} entry {amendment.about} {plain(amendment.text)}"]
    else:
        left, reached = steps_between(fight, move.origin, move.head)
        told = [*_steps("Took back", left[::-1]), *_steps("Brought back", reached)]
    return [
        *told,
        f"Now at entry {move.head}{when}{turn}. To return: {way_back}",
        *waiting(fight.state_at(move.head)),
    ]


def _steps(done: str, steps: list[Step]) -> Iterator[str]:
    if steps:
        yield click.style(f"{done} {counted(len(steps), 'step')}:", bold=True)
    for step in steps[:_SHOWN]:
        yield f"  {step.number}. {headline(step)}"
    if len(steps) > _SHOWN:
        yield f"  and {len(steps) - _SHOWN} more"

"""A timeline as a script that plays to the same state on any new file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from cli import grammar
from cli.exports import Export, Order, retelling
from cli.exports.secrets import kept_from_players, named_in
from cli.grammar.unparse import unparse
from eventsrc import commands as c
from eventsrc import names, progress, scenario
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed, Refused
from eventsrc.log.entries import Step
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from projections.battlefield import fold
from projections.history.strays import sheets_in
from projections.wording import seals_a_wager

_HEADING = "# Play this on an empty encounter: dbu new again.dbu, then dbu run with this file."
_COMPARED = "settings bounds characters features zones round order acted acting question"


def export(order: Order) -> Export:
    steps = list(order.fight.timeline(order.entry))
    notices = []
    sealed = [it for it in order.fight.action(order.entry) if seals_a_wager(it)]
    if sealed and order.fight.state_at(order.entry).question:
        steps = steps[: steps.index(sealed[0])]
        notices.append("It stops short of the wagers, which are sealed while the Duel lasts.")
    if private := kept_from_players(order, sheets_in(steps)):
        raise Refused(
            f"A script holds every number of {names.listed(private)}, hidden or secret, "
            "so it has no players' copy.\nAdd --arc, and keep the file to yourself."
        )
    if named_in(order, steps):
        raise Refused(
            "A script holds your words as typed, and they name someone hidden, "
            "so it has no players' copy.\nAdd --arc, and keep the file to yourself."
        )
    lines = [_HEADING]
    pictured = any(isinstance(step.command, c.LayMap) and step.command.picture for step in steps)
    notices += ["Left out: the map's picture."] if pictured else []
    if any(getattr(step.command, "portraits", ()) for step in steps):
        notices.append("Left out: the portraits.")
    with TemporaryDirectory() as folder:
        path = Path(folder, "rehearsal.dbu")
        with Encounter.create(path, fold, scenario.blank()) as stage, stage.transaction(keep=False):
            size = 0
            for step, line in _lines(steps, arc=order.arc):
                lines.append(line)
                if (size := size + len(line.encode()) + 1) + len(_HEADING) >= limits.FILE_BYTES:
                    raise _stuck(step, f"`dbu run` reads {limits.FILE_BYTES:,} bytes at most.")
                _rehearse(stage, step, line)
            _compare(stage.state_at(), order.fight.state_at(steps[-1].number))
    content = "".join(f"{line}\n" for line in lines).encode()
    return Export([content], notices, "dbu new again.dbu, then dbu -f again.dbu run {}")


def _lines(steps: Sequence[Step], *, arc: bool) -> Iterator[tuple[Step, str]]:
    turn: tuple[int, tuple[str, ...]] = (0, ())
    for step, told in _retold(steps):
        for command, extras in told:
            said = unparse(command, extras if arc else evolve(extras, why=""))
            yield from ((step, line) for line in said.split("\n"))
        if turn != (turn := (step.round, step.turn)) and step.turn:
            yield step, f"\n# Round {step.round}: {', '.join(step.turn)}"


def _retold(steps: Sequence[Step]) -> Iterator[tuple[Step, list[retelling.Told]]]:
    yield steps[0], list(retelling.scenario(steps[0]))
    actions: list[list[Step]] = []
    for step in steps[1:]:
        if not isinstance(step.command, c.Answer):
            actions.append([])
        actions[-1].append(step)
    for action in progress.counted(actions, len(actions), "Trying the script"):
        yield from retelling.action(action)


def _rehearse(stage: Encounter, step: Step, line: str) -> None:
    """The rules may have changed since the fight, so the script is played before it is written."""
    try:
        if found := grammar.split(line):
            request = grammar.parse(found)
            assert isinstance(request, grammar.Play)
            request.execute(stage)
    except (Malformed, Refused) as error:
        raise _stuck(step, str(error)) from None


def _compare(played: Battlefield, recorded: Battlefield) -> None:
    if unlike := [n for n in _COMPARED.split() if getattr(played, n) != getattr(recorded, n)]:
        raise Refused(
            f"As a script, this fight would end with other {names.listed(unlike)}.\n"
            "`dbu verify` tells whether the rules have changed. A .toml export still works."
        )


def _stuck(step: Step, cause: str) -> Refused:
    way_out = f"Export as far as that with --at {step.parent}, or " if step.parent else "Export "
    stuck = f"A script cannot get past entry {step.first_number}. {cause}"
    return Refused(f"{stuck}\n{way_out}this moment as .toml.")

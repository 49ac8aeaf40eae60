"""Run a command and its answers through the rules. Nothing here touches the file."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import frozen

from eventsrc.commands import AddCharacters, Answer, Command, Create
from eventsrc.commands.extras import Extras, Typed
from eventsrc.engine import resolve
from eventsrc.engine.dispatch import perform, play
from eventsrc.errors import Refused
from eventsrc.events import Event, Rolled
from eventsrc.log import codec
from eventsrc.log.entries import Step
from eventsrc.log.timeline import Fold
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import DiceKey
from eventsrc.model.question import Question
from eventsrc.rules.core.dice_source import DiceSource
from eventsrc.rules.core.scene import Awaiting, Given, Scene


class Said(NamedTuple):
    """A command with all that was said along with it."""

    command: Command
    extras: Extras
    line: str = ""
    original: int = 0  # The step that it was stored as, if any.

    @classmethod
    def of(cls, step: Step) -> "Said":
        return cls(step.command, step.extras, step.line, step.number)


@frozen
class Decision:
    parts: tuple[tuple[Said, tuple[Event, ...]], ...]  # The command, then each answer it took.
    unasked: tuple[Said, ...]
    warnings: tuple[str, ...]

    @property
    def events(self) -> list[Event]:
        return [event for _, events in self.parts for event in events]


@frozen
class Referee:
    fold: Fold
    seed: bytes
    dry_run: bool = False
    supposing: bool = False  # Look past questions. A what-if does not, since it takes replies.

    def decide(
        self,
        state: Battlefield,
        unit: Sequence[Said],
        recorded: Iterable[Event] = (),
        reserved: frozenset[DiceKey] = frozenset(),
    ) -> Decision:
        """Fold the outcome into `state`. Dice among the `recorded` events are taken first."""
        first, *later = unit
        if state.question:
            raise Refused(awaited(state.question))
        dice = DiceSource(self.seed, self.dry_run, reserved)
        dice.recall(event for event in recorded if isinstance(event, Rolled))
        answers = [Given(s.command, s.extras) for s in later if isinstance(s.command, Answer)]
        scene = Scene(
            state, self.fold, perform, dice, first.extras, answers, supposing=self.supposing
        )
        try:
            play(scene, first.command)
            warnings = dice.warnings + scene.unused()
        except Awaiting:
            warnings = dice.warnings
        taken = [number for number, _ in scene.cuts]
        cuts = pairwise([0, *(at for _, at in scene.cuts), len(scene.events)])
        said = [first, *(later[number] for number in taken)]
        return Decision(
            tuple((s, tuple(scene.events[a:b])) for s, (a, b) in zip(said, cuts, strict=True)),
            tuple(s for number, s in enumerate(later) if number not in taken),
            tuple(warnings),
        )


def awaited(question: Question) -> str:
    how = "FACES" if question.kind == "roll" else " | ".join(question.options)
    return (
        f"Waiting for {question.who}. {question.prompt}\n"
        f"Go on with `dbu answer {how}`, or take it back with `dbu undo --action`."
    )


def hear(command: Command, typed: Typed, line: str, state: Battlefield) -> Said:
    """Check what was typed, and complete its names."""
    if isinstance(command, Create):
        raise Refused("A scenario begins a file. Use: dbu new FILE SCENARIO")
    command = resolve.resolved(codec.checked(command, Command), state)
    arrivals = command.recruits if isinstance(command, AddCharacters) else ()
    rollers = [*state.characters, *(new.sheet.name for new in arrivals)]
    return Said(command, codec.checked(typed.read(rollers), Extras), line)

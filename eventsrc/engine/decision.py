"""Run a command and its answers through the rules. Nothing here touches the file."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve, field, frozen

from eventsrc.commands import AddCharacters, Answer, Command, Create, EditCharacter, Set
from eventsrc.commands.extras import Call, Extras, Proposal
from eventsrc.corrections import REVISION
from eventsrc.engine import outcomes, resolve, spelling
from eventsrc.engine.dispatch import perform, play
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import Event, QuestionAsked
from eventsrc.log import codec
from eventsrc.log.earlier_answers import source_of
from eventsrc.log.entries import Entry, Step, Writer
from eventsrc.log.timeline import Fold, events_of, stamp
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import BegunRoll, DiceKey
from eventsrc.model.question import Question
from eventsrc.model.rule import Rule
from eventsrc.names import listed
from eventsrc.rules.character import triggers
from eventsrc.rules.core.dice_source import DiceSource
from eventsrc.rules.core.questions import Awaiting, ask
from eventsrc.rules.core.rerolls import About
from eventsrc.rules.core.scene import Given, Scene

_NO_EXTRAS = Extras()


class Submission(NamedTuple):
    """A command with its names resolved, and the extras that came with it."""

    command: Command
    extras: Extras
    line: str = ""
    original: int = 0  # The entry that stores it, or 0.
    known_as: int = 0  # That step's first number.
    source: str = ""  # For stored faces, the source of the roll that they were given for.

    @classmethod
    def of(cls, step: Step) -> "Submission":
        return cls(
            step.command, step.extras, step.line, step.number, step.first_number, source_of(step)
        )


@frozen
class Decision:
    parts: tuple[tuple[Submission, tuple[Event, ...]], ...]  # The command, then each used answer.
    unasked: tuple[Submission, ...]
    warnings: tuple[str, ...]
    unused_calls: tuple[Call, ...] = ()  # Declarations that never applied.
    hindered: tuple[tuple[Call, str], ...] = ()  # Declarations set aside, with the reason.
    latest_roll: BegunRoll = field(factory=BegunRoll, eq=False)

    @property
    def events(self) -> list[Event]:
        return [event for _, events in self.parts for event in events]


def step_after(
    last: Entry | None,
    writer: Writer,
    submission: Submission,
    events: tuple[Event, ...],
    after: Battlefield,
    warnings: tuple[str, ...],
) -> Step:
    """Build the step that follows `last`. The caller must check it before storing it."""
    heading = stamp(last, writer)
    return Step(
        **heading,
        head=heading["number"],
        redo=0,
        remark=last.remark if last else 0,
        parent=last.head if last else 0,
        line=submission.line,
        command=submission.command,
        extras=submission.extras,
        events=events,
        round=after.round,
        turn=after.acting,
        warnings=warnings,
        revision=REVISION,
    )


@frozen
class Decider:
    fold: Fold
    seed: bytes
    dry_run: bool = False
    supposing: bool = False  # Guess past open questions. A what-if takes replies instead.
    spare: frozenset[About] = frozenset()  # Rolls that may ignore given faces without a warning.
    asks_table: bool = False  # A dry run stops to ask for table dice, as the real one would.
    scene: Callable[..., Scene] = Scene  # A forecast chooses its own dice.

    def decide(
        self,
        state: Battlefield,
        unit: Sequence[Submission],
        recorded: Iterable[Event] = (),
        reserved: frozenset[DiceKey] = frozenset(),
        told: Sequence[Event] = (),
    ) -> Decision:
        """Decide a command, folding it into `state`.

        Dice in `recorded` are reused first. If `recorded` holds only the trusted dice, pass the
        whole record as `told`, to show where its rerolls were.
        """
        first, *later = unit
        if state.question:
            raise _awaiting(state.question)
        dice = DiceSource(self.seed, self.dry_run, reserved, self.spare, self.asks_table)
        dice.recall(tuple(recorded), told)
        answers = [
            Given(s.command, s.extras, s.source, bool(s.original))
            for s in later
            if isinstance(s.command, Answer)
        ]
        scene = self.scene(
            state,
            self.fold,
            perform,
            triggers.handle_signal,
            ask,
            dice,
            first.extras,
            answers,
            supposing=self.supposing,
        )
        earlier = [who.sheet for who in state.characters.values()]
        try:
            play(scene, first.command)
            warnings, unused_calls = dice.warnings + scene.unused(), scene.unused_calls()
        except Awaiting:
            warnings, unused_calls = dice.warnings, []
        if _may_bring_new_traits(first):
            from eventsrc.rules.character import compatibility

            compatibility.check_new_rows((it.sheet for it in state.characters.values()), earlier)
        taken = [number for number, _ in scene.cuts]
        cuts = pairwise([0, *(at for _, at in scene.cuts), len(scene.events)])
        submission = [first, *(later[number] for number in taken)]
        return Decision(
            tuple(
                (s, tuple(scene.events[a:b])) for s, (a, b) in zip(submission, cuts, strict=True)
            ),
            tuple(s for number, s in enumerate(later) if number not in taken),
            tuple(warnings),
            tuple(unused_calls),
            scene.hindered,
            scene.latest_roll,
        )

    def answer(
        self, state: Battlefield, earlier: Sequence[Step], submission: Submission
    ) -> Decision | None:
        """Return the events that an answer adds, given the `state` before its command.

        Return None if today's rules do not reach the open question the way that the record does.
        """
        recorded, unit = events_of(earlier), list(map(Submission.of, earlier))
        try:
            decision = self.decide(state.copy(), [*unit, submission], recorded)
        except (Refused, Malformed):
            if self._comes_out_as(recorded, state, unit):
                raise
            return None
        rest = decision.parts[-1][1]
        before = decision.events[: -len(rest)]
        if decision.unasked or decision.parts[-1][0] is not submission:
            return None
        if before != recorded:
            if not outcomes.agree(recorded, before):
                return None
            rest = outcomes.continuing(recorded, before, rest)
        return Decision(((submission, rest),), (), decision.warnings)

    def without(self, absent: Collection[str], earlier: Sequence[Step]) -> "Decider":
        """For a dry run of an answer: `absent` leave the field as the open question is reached."""
        questions = sum(type(event) is QuestionAsked for event in events_of(earlier))
        asked = 0

        def fold(state: Battlefield, events: Iterable[Event]) -> Battlefield:
            nonlocal asked
            for event in events:
                self.fold(state, (event,))
                asked += type(event) is QuestionAsked
                if type(event) is QuestionAsked and asked == questions:
                    for name in state.characters.keys() & absent:
                        state.characters[name].status = "fled"
            return state

        return evolve(self, fold=fold)

    def _comes_out_as(
        self, recorded: list[Event], state: Battlefield, unit: list[Submission]
    ) -> bool:
        try:
            decision = evolve(self, supposing=False).decide(state, unit, recorded)
        except (Refused, Malformed):
            return False
        return outcomes.agree(recorded, decision.events)


def _may_bring_new_traits(submission: Submission) -> bool:
    """Whether the command's traits need checking.

    A stored step is not checked again, and `--force` lets a script rebuild an older fight.
    """
    vetted = not (submission.original or submission.extras.force)
    return vetted and isinstance(submission.command, Create | AddCharacters | EditCharacter | Set)


def _awaiting(question: Question) -> Refused:
    choices = "" if question.kind == "roll" else f" The choice is {listed(question.options, 'or')}."
    answer = "answer FACES" if question.kind == "roll" else "answer CHOICE"
    return Refused(
        f"Waiting for {question.who}. {question.prompt}{choices}",
        way_out=WayOut("Undo the command, or go on with", answer),
        rule=Rule.QUESTION,
    )


def validate_proposal(
    proposal: Proposal,
    state: Battlefield,
    checked: Callable[[Command, type[Command]], Command] = codec.checked,
) -> Submission:
    """Validate a proposal and resolve its names."""
    if isinstance(proposal.command, Create):
        raise Refused("A scenario begins a file. In a shell, use: dbu new FILE SCENARIO")
    if state.campaign:
        from eventsrc.rules.arc import downtime  # Imported late, as only a campaign needs it.

        proposal = proposal._replace(command=downtime.admitted(state, proposal.command))
    meant = proposal.guess(checked(proposal.command, Command), state)
    command = spelling.in_full(resolve.resolved(meant, state), state)
    if proposal.extras == _NO_EXTRAS:
        return Submission(command, _NO_EXTRAS, proposal.line)
    arrivals = command.recruits if isinstance(command, AddCharacters) else ()
    rollers = [*state.characters, *(new.sheet.name for new in arrivals)]
    extras = resolve.extras(proposal.extras, rollers)
    return Submission(command, codec.checked(extras, Extras), proposal.line)

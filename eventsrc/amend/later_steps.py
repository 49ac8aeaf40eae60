"""Decide a run of past commands again, with the dice and the answers that they had."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import Factory, define, evolve, frozen

from eventsrc.commands import Answer, Command
from eventsrc.commands.extras import Typed
from eventsrc.engine.comparison import Disagreement
from eventsrc.engine.decision import Decision, Referee, Said, hear
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Event, QuestionAsked, Rolled
from eventsrc.log.entries import Step
from eventsrc.log.timeline import events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import DiceKey
from eventsrc.model.question import Question
from eventsrc.model.tags import TAGS


class Proposal(NamedTuple):
    """A command as it was typed, its names not yet resolved."""

    command: Command
    typed: Typed = Typed()
    line: str = ""


@frozen
class Remedy:
    """What to do about one command that no longer goes through as it did."""

    answers: tuple[Proposal, ...] = ()
    replacement: Proposal | None = None
    waive: bool = False
    skip: bool = False
    stop: bool = False


class Stuck(Refused):
    """A command has become illegal, or needs a new answer. `entry` is 0 for an inserted one."""

    def __init__(
        self,
        action: "Action",
        reason: str,
        question: Question | None = None,
        *,
        waivable: bool = False,
    ) -> None:
        first = action.said[0]
        line = first.line or TAGS[type(first.command)]
        name = f"Entry {first.original}" if first.original else "The new command"
        super().__init__(f"{name} ({line}) {reason}", waivable=waivable)
        self.entry, self.question = first.original, question


@frozen
class Action:
    """A command with its answers, and the events that hold its dice."""

    said: tuple[Said, ...]
    recorded: tuple[Event, ...] = ()
    is_new: bool = False  # Typed just now, so a refusal is its own fault.

    @classmethod
    def each_of(cls, steps: Iterable[Step]) -> list["Action"]:
        return [cls(tuple(map(Said.of, unit)), tuple(events_of(unit))) for unit in units(steps)]

    def waived(self) -> "Action":
        first, *answers = self.said
        forced = first._replace(extras=evolve(first.extras, force=True))
        return evolve(self, said=(forced, *answers))

    def replaced(self, index: int, proposal: Proposal, state: Battlefield) -> "Action":
        """`state` is the one in which the replaced command, or answer, was given."""
        old = self.said[index]
        if isinstance(proposal.command, Answer) != bool(index):
            wanted = "an answer, so only an `answer`" if index else "no answer, so no `answer`"
            raise Malformed(f"Entry {old.original} is {wanted} can take its place.")
        new = hear(*proposal, state)
        # What a player chose ahead is theirs, and stands unless it is given anew.
        extras = evolve(new.extras, answers=new.extras.answers or old.extras.answers)
        recorded = [
            _without_sum(event, state.question)
            for event in self.recorded
            if not (isinstance(event, Rolled) and event.key[1:3] in extras.rerolls)
        ]
        said = new._replace(extras=extras, original=old.original)
        return Action(
            (*self.said[:index], said, *self.said[index + 1 :]), tuple(recorded), is_new=True
        )


def units(steps: Iterable[Step]) -> list[list[Step]]:
    """Each command with its answers."""
    found: list[list[Step]] = []
    for step in steps:
        if isinstance(step.command, Answer):
            found[-1].append(step)
        else:
            found.append([step])
    return found


def dice_of(steps: Sequence[Step]) -> frozenset[DiceKey]:
    return frozenset(event.key for event in events_of(steps) if isinstance(event, Rolled))


def _without_sum(event: Event, asked: Question | None) -> Event:
    """A roll that is read out anew keeps its key, but not the dice behind its old total."""
    if asked and isinstance(event, Rolled) and event.key[1:3] == (asked.who, asked.about):
        return event if all(die.sides for die in event.dice) else evolve(event, dice=())
    return event


@define
class LaterSteps:
    """The outcome so far. `state` is changed in place."""

    referee: Referee
    state: Battlefield
    reserved: frozenset[DiceKey]
    corrected: Sequence[Disagreement] = ()
    decisions: list[Decision] = Factory(list)
    left_out: list[Said] = Factory(list)

    def play(self, actions: Sequence[Action], remedies: Mapping[int, Remedy]) -> None:
        for number, action in enumerate(actions):
            remedy = remedies.get(action.said[0].original, Remedy())
            if remedy.stop:
                self.left_out += [later.said[0] for later in actions[number:]]
                return
            if remedy.skip:
                self.left_out.append(action.said[0])
                continue
            action = self._mended(action, remedy)
            self.decisions.append(self._decide(action, self.state))
            question = self.state.question
            if question and not (action is actions[-1] and _may_stay_open(action, question)):
                reason = f"needs a new answer. {question.prompt}{self._blame(action)}"
                raise Stuck(action, reason, question)

    def _mended(self, action: Action, remedy: Remedy) -> Action:
        if remedy.replacement:
            action = evolve(action.replaced(0, remedy.replacement, self.state), is_new=False)
        if remedy.waive:
            action = action.waived()
        for proposal in remedy.answers:
            trial = self.state.copy()
            self._decide(action, trial)
            if trial.question:
                action = evolve(action, said=(*action.said, hear(*proposal, trial)))
                # A bad answer is its own fault, not that of the command that asked for it.
                self._decide(evolve(action, is_new=True), self.state.copy())
        return action

    def _decide(self, action: Action, state: Battlefield) -> Decision:
        try:
            return self.referee.decide(state, action.said, action.recorded, self.reserved)
        except (Refused, Malformed) as error:
            if action.is_new:
                raise
            waivable = isinstance(error, Refused) and error.waivable
            reason = f"is no longer allowed. {error.reason}{self._blame(action)}"
            raise Stuck(action, reason, waivable=waivable) from None

    def _blame(self, action: Action) -> str:
        """A correction to this command, or to an earlier one, may be what stands in its way."""
        entry = action.said[0].original
        changes = {
            it.change: c.entry for c in self.corrected if c.entry <= entry for it in c.corrections
        }
        return "".join(
            f"\nA rule was corrected since, which changes entry {changed}: {change}"
            for change, changed in changes.items()
        )


def _may_stay_open(action: Action, question: Question) -> bool:
    """At the very end a new command may ask anything, and an old one what it was asking."""
    asked = action.recorded[-1] if action.recorded else None
    still = isinstance(asked, QuestionAsked) and asked.question.who == question.who
    return action.is_new or still

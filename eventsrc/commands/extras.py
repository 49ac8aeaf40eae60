"""What can accompany any command: a reason, dice, answers and one-off bonuses."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve, frozen

from eventsrc.commands.base import Command
from eventsrc.model.amounts import Quantity
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.limits import Signed, Text, Word
from eventsrc.model.question import OPTIONS, REACTIONS

# These answers can be given in advance. Dice are given with `Faces` instead.
CHOICES = (*(it for kind, its in OPTIONS.items() if kind != "roll" for it in its), *REACTIONS)


class Faces(NamedTuple):
    who: Word
    purpose: Word
    faces: tuple[Signed, ...]


class Reroll(NamedTuple):
    who: Word
    purpose: Word


class Bonus(NamedTuple):
    who: Word
    purpose: Word
    amount: Signed
    label: Word
    scaled: Quantity | None = None  # Replaces `amount` when it is not a plain number.

    @property
    def quantity(self) -> Quantity:
        return self.scaled or Quantity(self.amount)


class Call(NamedTuple):
    """An optional trait, declared with a step."""

    who: Word
    trait: Word  # With a chosen target it is `TRAIT=TARGET`. No name can hold an `=`.

    def on(self, target: str) -> "Call":
        return Call(self.who, f"{self.trait}={target}") if target else self

    @property
    def parts(self) -> tuple[str, str]:
        """The trait, and the target or an empty string."""
        trait, _, target = self.trait.partition("=")
        return trait.strip(), target.strip()


class Reply(NamedTuple):
    who: Word  # Empty if the answer is for whoever is asked first.
    option: Word
    argument: Text = ""


@frozen
class Extras:
    why: Text = ""
    force: bool = False
    answers: tuple[Reply, ...] = ()
    rolls: tuple[Faces, ...] = ()
    rerolls: tuple[Reroll, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    traits: tuple[Call, ...] = ()
    late: tuple[Call, ...] = ()  # The declarations made after the result was known.
    # Declarations that a seat added, which the ARC's `--force` does not cover.
    strict: tuple[Call, ...] = ()

    def joined(self, more: "Extras") -> "Extras":
        return Extras(
            self.why or more.why,
            self.force or more.force,
            self.answers + more.answers,
            self.rolls + more.rolls,
            self.rerolls + more.rerolls,
            self.bonuses + more.bonuses,
            self.traits + more.traits,
            self.late + more.late,
            self.strict + more.strict,
        )

    def held_to_the_rules(self, choice: Call) -> "Extras":
        """Mark a seat's answer or reaction, with its declarations, as not covered by `--force`."""
        replies = (Call(it.who, it.option) for it in self.answers)
        return evolve(self, strict=tuple(dict.fromkeys((choice, *replies, *self.traits))))


Guess = Callable[[Command, Battlefield], Command]


def as_given(command: Command, state: Battlefield) -> Command:
    return command


class Proposal(NamedTuple):
    """A command that is not yet checked against a Battlefield."""

    command: Command
    extras: Extras = Extras()
    line: str = ""
    # This interprets ambiguous typed words once the state is known.
    guess: Guess = as_given


@frozen
class Reaction:
    """An answer, rare reaction or trait that is declared after the result is known."""

    who: str
    choice: str
    argument: str = ""
    extras: Extras = Extras()
    line: str = ""

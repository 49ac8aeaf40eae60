"""Dice, questions and waivers."""

from typing import Literal

from attrs import field, frozen

from eventsrc.events.base import Event
from eventsrc.model.dice import DiceKey, Die
from eventsrc.model.question import Kind, Question
from eventsrc.model.tags import since, tagged
from eventsrc.model.terms import Term, Terms


@tagged("rolled")
@frozen
class Rolled(Event):
    """Dice were rolled. `natural` is the base die that was kept, or 0 if there is none."""

    key: DiceKey
    title: str
    dice: tuple[Die, ...]
    terms: Terms
    natural: int
    total: int
    luck: Literal["", "critical", "botch"] = ""
    sources: tuple[str, ...] = ()  # The source of each bonus or penalty die, in order.


@tagged("checked")
@frozen
class Checked(Event):
    who: str
    title: str
    total: int
    target: Term
    passed: bool


@tagged("clashed")
@frozen
class Clashed(Event):
    who: str
    against: str
    title: str
    total: int
    opposed: int
    won: bool


@tagged("question-asked")
@frozen
class QuestionAsked(Event):
    question: Question
    source: str = field(default="", metadata=since(3))  # For dice: the source of their roll.


@tagged("question-answered")
@frozen
class QuestionAnswered(Event):
    who: str
    kind: Kind
    option: str
    argument: str = ""
    standing: bool = False


@tagged("rule-waived")
@frozen
class RuleWaived(Event):
    limit: str

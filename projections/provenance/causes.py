"""A command and its answers as a tree of causes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Final, NamedTuple

from attrs import Factory, frozen

from eventsrc import events as e
from eventsrc.commands import Answer
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.rule import RULES, Rule, citation
from eventsrc.model.terms import Terms
from eventsrc.names import titled
from projections.narration.lines import Line, lines, with_earlier
from projections.wording import command_text

HOUSE_RULE: Final = "house rule"


class Mark(NamedTuple):
    """Something other than the book and the engine's dice that an outcome rests on."""

    kind: str
    detail: str


@frozen
class Order:
    """A command as it was given."""

    entry: int
    line: str
    author: str
    time: int
    round: int
    turn: tuple[str, ...]
    why: str
    overrides: tuple[str, ...]
    number: int  # The step's first number.

    @classmethod
    def of(cls, step: Step) -> "Order":
        extras = step.extras
        stated = {it[:2] for it in extras.rolls}
        overrides = [
            *(["limits waived"] if extras.force else []),
            *(
                f"{r.who}'s {r.purpose} "
                f"{'corrected by the ARC to' if r[:2] in extras.rerolls else 'given as'} "
                f"{', '.join(map(str, r.faces))}"
                for r in extras.rolls
            ),
            *(f"{r.who}'s {r.purpose} rerolled" for r in extras.rerolls if r not in stated),
            *(f"{b.who}'s {b.purpose} {b.quantity} ({b.label})" for b in extras.bonuses),
            *(f"{who}'s {titled(choice)} declared late" for who, choice in extras.late),
        ]
        given = (step.number, command_text(step), step.author, step.time, step.round, step.turn)
        return cls(*given, extras.why, tuple(overrides), step.first_number)


@frozen
class Node:
    """One event, with all that it caused."""

    entry: int
    event: e.Event
    line: Line
    citation: str
    marks: tuple[Mark, ...]
    effects: list["Node"] = Factory(list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for effect in self.effects:
            yield from effect.walk()


@frozen
class Explanation:
    orders: tuple[Order, ...]  # The command, then each answer.
    roots: tuple[Node, ...]

    def nodes(self) -> dict[int, Node]:
        """Every event by its index, in the order in which they happened."""
        found = {node.line.index: node for root in self.roots for node in root.walk()}
        return dict(sorted(found.items()))


def explain(fight: Encounter, entry: int, at: int | None = None) -> Explanation:
    """Explain an entry with its answers up to `at`, or its first answers if it is not in play."""
    steps = fight.action(entry)
    if _is_open(steps[-1]):
        later = list(takewhile(lambda step: step.number >= entry, fight.steps_back(at)))
        if later and later[-1].number == steps[-1].number:
            steps += takewhile(lambda step: isinstance(step.command, Answer), later[-2::-1])
        elif at is None:
            steps += _first_answers(fight, steps[-1])
    return explained(steps)


def explained(steps: Sequence[Step]) -> Explanation:
    nodes: list[Node] = []
    roots: list[Node] = []
    for step, earlier in with_earlier(steps):
        for event, line in zip(step.events, lines(step, earlier), strict=True):
            node = Node(step.number, event, line, citation(event.rule), marks_of(event, line.terms))
            (roots if line.cause is None else nodes[line.cause].effects).append(node)
            nodes.append(node)
    return Explanation(tuple(map(Order.of, steps)), tuple(roots))


def _is_open(step: Step) -> bool:
    return bool(step.events) and isinstance(step.events[-1], e.QuestionAsked)


def _first_answers(fight: Encounter, asking: Step) -> Iterator[Step]:
    for entry in fight.entries(after=asking.number):
        if isinstance(entry, Step) and entry.parent == asking.number:
            yield entry
            if not _is_open(asking := entry):
                return


def marks_of(event: e.Event, terms: Terms) -> tuple[Mark, ...]:
    """List the marks of an event, given the terms of its working."""
    if isinstance(event, e.RuleWaived):
        return (Mark("waived rule", citation(event.rule)),)
    if isinstance(event, e.Checked):
        terms += (event.target,)
    marks = _marks_by_rule(event.rule, terms)
    marks += tuple(Mark(HOUSE_RULE, name) for name in house_rules_of(event))
    if isinstance(event, e.Rolled):
        if "table" in [die.origin for die in event.dice]:
            marks += (Mark("table die", f"{event.key.roller}'s {event.title}"),)
        if event.key.salt:
            marks += (Mark("reroll", f"{event.key.roller}'s {event.title}"),)
    return marks


def house_rules_of(event: e.Event) -> tuple[str, ...]:
    """Name the house rules that an event rests on, as they were called when it happened."""
    terms: Terms = getattr(event, "terms", ())
    if isinstance(event, e.Hit | e.Missed):
        terms = event.strike
    elif isinstance(event, e.Checked):
        terms = (event.target,)
    named = [term.house for term in terms if term.house]
    return tuple(dict.fromkeys((*event.house, *named))) if named else event.house


@lru_cache(maxsize=4096)
def _marks_by_rule(rule: str, terms: Terms) -> tuple[Mark, ...]:
    found = mark_of(rule), *(mark_of(term.rule, term.label) for term in terms)
    marks = list(filter(None, found))
    told = {mark.kind for mark in marks if mark.detail}
    return tuple(dict.fromkeys(mark for mark in marks if mark.detail or mark.kind not in told))


@lru_cache(maxsize=1024)
def mark_of(rule: str, label: str = "") -> Mark | None:
    if rule == Rule.OVERRIDE:
        return Mark("override", label)
    if rule not in RULES or RULES[rule].basis == "book":
        return None
    return Mark(
        "our ruling" if RULES[rule].basis == "ruling" else "house value", RULES[rule].heading
    )

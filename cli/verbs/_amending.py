"""Carry out an amendment, asking in place about each command that no longer goes through."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile, islice, takewhile
from typing import ClassVar

import click
from attrs import Factory, evolve, frozen

from cli import grammar
from cli.grammar.verb import entry_number
from cli.terminal.ink import faint, ink
from cli.terminal.request import Request, Screen
from cli.terminal.status import waiting
from cli.terminal.story import story
from cli.terminal.text import say
from eventsrc import names
from eventsrc.amend.amendment import Amended, Amendment
from eventsrc.amend.later_steps import Proposal, Remedy, Stuck
from eventsrc.commands import Answer
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError, Malformed, Refused
from eventsrc.events import Rolled
from eventsrc.log.entries import Step
from eventsrc.names import counted
from projections.history.differences import differences
from projections.narration.lines import brief, lines, with_earlier
from projections.wording import command_text


def proposal(words: list[str]) -> Proposal:
    play = grammar.parse(words)
    if not isinstance(play, grammar.Play):
        raise Malformed(f"`{words[0]}` writes no step, so it cannot be part of an amendment.")
    if play.dry_run:
        raise Malformed("For a what-if, put --dry-run before the --.")
    return Proposal(play.command, play.extras, play.line)


@frozen
class Amend(Request):
    writes: ClassVar[bool] = True

    entry: str
    amendment: Amendment
    remedies: Mapping[int, Remedy] = Factory(dict)
    dry_run: bool = False

    def perform(self, fight: Encounter, screen: Screen) -> list[str]:
        amendment = evolve(self.amendment, entry=entry_number(fight, self.entry))
        remedies, accepted = dict(self.remedies), None
        while True:
            try:
                done = fight.amend(amendment, remedies, dry_run=self.dry_run)
            except Stuck as stuck:
                if not screen.interactive:
                    raise Refused(f"{stuck}\nNothing was changed. {_ways_on(stuck)}") from None
                accepted = remedies
                remedies = {**remedies, stuck.entry: _ask(stuck, remedies.get(stuck.entry))}
            except (Refused, Malformed) as error:
                if accepted is None:
                    raise
                say([ink(str(error), "red")])
                remedies, accepted = accepted, None
            else:
                old = fight.step(done.target)
                return list(_account(amendment, old, remedies, done, dry_run=self.dry_run))


def _ways_on(stuck: Stuck) -> str:
    entry = stuck.entry
    if stuck.question:
        choices = "FACES" if stuck.question.kind == "roll" else "|".join(stuck.question.options)
        first = f"--reply {entry}={choices}"
    else:
        first = f"--waive {entry}, " * stuck.waivable + f'--instead "{entry}=COMMAND"'
    return f"Type it again with {first}, --skip {entry} or --stop {entry} before the --."


def _ask(stuck: Stuck, so_far: Remedy | None) -> Remedy:
    remedy = so_far or Remedy()
    choices = ["answer"] * bool(stuck.question) + ["waive"] * stuck.waivable
    choices += ["replace", "skip", "stop", "cancel"]
    say([ink(str(stuck), "yellow")])
    if stuck.question:
        say([ink(f"  answer {' | '.join(stuck.question.options)}")])
    while True:
        try:
            word, *rest = grammar.split(click.prompt(names.listed(choices, "or"))) or ["?"]
            options = stuck.question.options if stuck.question else ()
            if options and (word[:1].isdigit() or names.folded(word) in options):
                word, rest = "answer", [word, *rest]
            choice = names.resolve(word, choices, "choice")
            if choice == "answer":
                answer = proposal(["answer", *(rest or grammar.split(click.prompt("answer")))])
                return evolve(remedy, answers=(*remedy.answers, answer))
            if choice == "replace":
                return Remedy(replacement=proposal(rest or grammar.split(click.prompt("command"))))
        except DbuError as error:
            say([ink(str(error), "red")])
            continue
        if choice == "cancel":
            raise Refused("Nothing was changed.")
        return evolve(remedy, waive=choice == "waive", skip=choice == "skip", stop=choice == "stop")


def _account(
    amendment: Amendment, old: Step, remedies: Mapping[int, Remedy], done: Amended, *, dry_run: bool
) -> Iterator[str]:
    did = {"replace": "replaced", "insert": "followed by a new step", "drop": "dropped"}
    title = "What if" if dry_run else f"Entry {done.remark}"
    once = f" (once {amendment.entry})" * (amendment.entry != done.target)
    yield ink(f"{title}: entry {done.target}{once} is {did[amendment.how]}.", bold=True)
    if amendment.how != "insert":
        yield faint(f"It was: {command_text(old)}")
    new = amendment.proposal
    if new and amendment.how == "replace" and type(new.command) is not type(old.command):
        yield ink(f"To keep that and do this before it: amend {old.parent} --after", "yellow")
    yield from _the_new_step(amendment, done)
    for said in done.unasked:
        yield ink(f"Entry {said.original} ({said.line}) is dropped: nobody is asked that now.")
    for said in done.left_out:
        yield ink(f"Entry {said.original} ({said.line}) is left out.")
    for step in done.steps:
        remedy = remedies.get(step.copy_of, Remedy())
        if remedy.replacement:
            yield ink(f"Entry {step.copy_of} is replaced by `{command_text(step)}`.")
        if remedy.waive:
            yield ink(f"Entry {step.copy_of} ({command_text(step)}) has its limits waived.")
        for warning in step.warnings:
            yield ink(f"Warning, {command_text(step)}: {warning}", "yellow")
    found = differences(done.before, done.after)
    yield ink(f"Against entry {done.old_head}:" if found else "It all ends as it did.", bold=True)
    yield from (ink(f"  {difference}") for difference in found)
    if dry_run:
        yield from _unrolled(done)
        yield faint("Nothing was written.")
        return
    again = counted(sum(bool(step.copy_of) for step in done.steps), "step")
    now = f" Now at entry {done.steps[-1].number}." if done.steps else ""
    yield f"{again} decided again.{now} To return: dbu undo"
    yield from waiting(done.after)


def _the_new_step(amendment: Amendment, done: Amended) -> Iterator[str]:
    """The new command, and what its answers led to."""
    original = done.target if amendment.how == "replace" else 0
    steps = dropwhile(lambda told: told[0].copy_of != original, with_earlier(done.steps))
    if unit := list(islice(steps, 1 if amendment.proposal else 0)):
        unit += takewhile(lambda told: isinstance(told[0].command, Answer), steps)
    yield from story(brief(line for step, earlier in unit for line in lines(step, earlier)))


def _unrolled(done: Amended) -> Iterator[str]:
    assumed = [
        f"{event.key.roller}'s {event.title}"
        for step in done.steps
        for event in step.events
        if isinstance(event, Rolled) and any(die.origin == "assumed" for die in event.dice)
    ]
    if assumed:
        rolls = names.listed(dict.fromkeys(assumed))
        yield ink(f"This takes middling dice for what was never rolled: {rolls}.", "yellow")

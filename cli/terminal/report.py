"""What a play command prints."""

from collections.abc import Iterator
from itertools import takewhile

from attrs import evolve

from cli.terminal.ink import faint, ink
from cli.terminal.status import question, status, waiting
from cli.terminal.story import story
from cli.terminal.text import plain
from eventsrc import events as e
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.squares import Square
from projections.battlefield import fold
from projections.narration.lines import Line, brief, earlier_events, lines
from projections.wording import command_text


def report(
    fight: Encounter, step: Step, before: Battlefield, *, dry_run: bool, columns: int = 100
) -> list[str]:
    """`before` is the state at the step's parent. The step is folded into it."""
    told = lines(step, earlier_events(fight, step))
    warnings = [ink(f"Warning: {warning}", "yellow") for warning in step.warnings]
    if dry_run:
        return [*_preview(step, told, columns), *warnings, faint("Nothing was written.")]
    after = fold(before, step.events)
    heading = ink(f"Entry {step.number}", bold=True)
    body = list(story(brief(told), columns)) or [faint("  Nothing changes.")] * (not after.question)
    footer = list(waiting(after)) or [faint(status(after))] * after.started
    return [heading, *body, *warnings, *footer]


def headline(step: Step) -> str:
    """A step in a few words, safe to print."""
    if step.line:
        return plain(step.line)
    told = brief(lines(step))
    return plain(told[0].text.removesuffix(".") if told else command_text(step))


def _preview(step: Step, told: list[Line], columns: int) -> Iterator[str]:
    yield ink("Dry run", bold=True)
    costs = [isinstance(event, e.ManeuverUsed) and event.actions > 0 for event in step.events]
    shown = brief(
        evolve(line, minor=line.minor and not cost) for line, cost in zip(told, costs, strict=True)
    )
    certain = list(takewhile(lambda line: not line.supposed or line.tone == "roll", shown))
    yield from story(certain, columns)
    if shown[len(certain) :]:
        yield faint("  The rest depends on the dice. With middling ones:")
        yield from story(shown[len(certain) :], columns)
    paths: dict[str, list[Square]] = {}
    for event in step.events:
        if isinstance(event, e.Moved) and event.origin and event.path:
            paths.setdefault(event.who, [event.origin]).extend(event.path)
    for who, path in paths.items():
        yield ink(f"Path of {who}: {' '.join(map(str, path))}")
    if step.events and isinstance(last := step.events[-1], e.QuestionAsked):
        yield next(question(last.question))
        yield faint("  To see past this question, add --answer OPTION.")

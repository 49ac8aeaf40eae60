"""A step in a few of the story's words, for wherever a page names one."""

from cli.table.candidates.answers import title_of
from eventsrc import commands as c
from eventsrc import events as e
from eventsrc.log.entries import Step
from eventsrc.model.question import OPTIONS
from projections.narration.lines import brief, lines

# What a step costs or rolls on the way does not say what the step is.
_ON_THE_WAY = (e.ManeuverUsed, e.KiSpent, e.ActionsChanged, e.ResourceChanged, e.Rolled)


def step_title(step: Step) -> str:
    if isinstance(said := step.command, c.Answer):
        if said.option in OPTIONS["roll"]:
            return _table_roll(said, step)
        return f"{said.who}: {title_of(said.option)}"
    if isinstance(said, c.Transform):  # Its story may be only a failed Stress Test.
        return f"{said.who}'s Transformation: {said.name}"

    def rank(event: e.Event) -> int:
        if isinstance(event, e.TraitUsed):
            return 0 if isinstance(said, c.Use) else 2
        if isinstance(event, e.Attacked) and isinstance(said, c.Attack):
            return 0
        return 2 if isinstance(event, _ON_THE_WAY) else 1

    first = min(brief(lines(step)), key=lambda it: rank(step.events[it.index]), default=None)
    return first.text.removesuffix(".") if first else "This step"


def _table_roll(said: c.Answer, step: Step) -> str:
    rolls = (it for it in step.events if isinstance(it, e.Rolled) and it.key.roller == said.who)
    what = next((f" {it.title}" for it in rolls if it.title), "")
    numbers = ", ".join(said.argument.replace(",", " ").split())
    given = f"a total of {numbers}" if said.option == "total" else numbers
    return f"{said.who} rolls{what} at the table: {given}"

"""Entries of the log."""

from collections.abc import Iterable, Iterator, Sequence

from cli.terminal.ink import faint, ink
from cli.terminal.story import story
from eventsrc.log.entries import Entry, HeadMove, Remark, Step
from projections.narration.lines import Line
from projections.wording import command_text

_MOVES = {"undo": "Undo", "redo": "Redo", "rewind": "Rewind", "amend": "Amendment"}


def draw_step(step: Step, told: Sequence[Line], columns: int, note: str = "") -> Iterator[str]:
    copy = f"amended from entry {step.copy_of}" * bool(step.copy_of)
    yield _heading(step, command_text(step), step.extras.why, note, copy)
    yield from story(told, columns)


def draw_aside(entry: Entry) -> str:
    """A head move or a remark."""
    if isinstance(entry, HeadMove):
        moved = f"{_MOVES[entry.kind]}: from entry {entry.origin} to entry {entry.head}"
        return _heading(entry, moved, entry.why)
    assert isinstance(entry, Remark)
    verdict = f", {entry.verdict}" * bool(entry.verdict)
    return _heading(
        entry, f"{entry.kind.title()} on entry {entry.about}{verdict}: {entry.text}", ""
    )


def draw_remarks(remarks: Iterable[Remark]) -> Iterator[str]:
    """What has been said about an entry, to stand under it."""
    said = list(remarks)
    settled = {remark.about for remark in said if remark.kind == "ruling"}
    for remark in said:
        title, colour = f"{remark.kind.title()} {remark.number}", None
        if remark.kind == "dispute" and remark.number not in settled:
            title, colour = f"{title}, open", "yellow"
        elif remark.kind == "ruling":
            title += f" on dispute {remark.about}" + f", {remark.verdict}" * bool(remark.verdict)
        text = f"entry {remark.about} " * (remark.kind == "amendment") + remark.text
        yield f"{ink(title, colour, bold=True)} {faint(f'(by {remark.author})')}: {ink(text)}"


def _heading(entry: Entry, text: str, why: str, *notes: str) -> str:
    asides = [*notes, f"by {entry.author}" * (entry.author != "ARC"), f"why: {why}" * bool(why)]
    aside = "; ".join(filter(None, asides))
    number = ink(f"Entry {entry.number}", "bright_blue", bold=True)
    return f"{number}  {ink(text)}" + f"  {faint(f'({aside})')}" * bool(aside)

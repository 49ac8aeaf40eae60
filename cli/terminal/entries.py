"""Entries of the log."""

from collections.abc import Iterable, Iterator, Sequence

from cli.terminal.ink import faint, ink
from cli.terminal.story import story
from eventsrc.log.entries import Entry, HeadMove, Remark, Step
from projections.narration.lines import Line
from projections.wording import command_text

_MOVES = {"undo": "Undo", "redo": "Redo", "rewind": "Rewind", "amend": "Amendment"}


def draw_step(step: Step, told: Sequence[Line], columns: int, note: str = "") -> Iterator[str]:
    copy = f"amended from entry {step.copy_of}" if step.copy_of else ""
    yield _heading(step, command_text(step), step.extras.why, note, copy)
    yield from story(told, columns)


def draw_aside(entry: Entry) -> str:
    """A head move or a remark."""
    if isinstance(entry, HeadMove):
        moved = f"{_MOVES[entry.kind]}: from entry {entry.origin} to entry {entry.head}"
        return _heading(entry, moved, entry.why)
    assert isinstance(entry, Remark)
    verdict = f", {entry.verdict}" if entry.verdict else ""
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
            title += f" on dispute {remark.about}"
            if remark.verdict:
                title += f", {remark.verdict}"
        text = f"entry {remark.about} {remark.text}" if remark.kind == "amendment" else remark.text
        yield f"{ink(title, colour, bold=True)} {faint(f'(by {remark.author})')}: {ink(text)}"


def _heading(entry: Entry, text: str, why: str, *notes: str) -> str:
    asides = [*notes, "" if entry.author == "ARC" else f"by {entry.author}", why and f"why: {why}"]
    aside = "; ".join(filter(None, asides))
    number = ink(f"Entry {entry.number}", "bright_blue", bold=True)
    heading = f"{number}  {ink(text)}"
    return f"{heading}  {faint(f'({aside})')}" if aside else heading

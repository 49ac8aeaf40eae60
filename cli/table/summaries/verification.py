"""What `verify` found, in words for the shell and for the page."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from cli.table.campaign.checking import Checked, Verdict
from cli.table.step_titles import step_title
from eventsrc.corrections import REVISION
from eventsrc.encounter import Encounter
from eventsrc.engine.comparison import Disagreement
from eventsrc.events import Event
from eventsrc.integrity.verification import Report
from eventsrc.names import counted, listed
from eventsrc.worded import Worded, plainly, prefixed
from projections.as_json import data
from projections.narration.lines import narrate_event
from projections.wording import command_text


class Statement(NamedTuple):
    text: str
    detail: bool = False  # It belongs under the last statement that is no detail.
    entry: int = 0  # The step that it heads, if that step differs.


def verdict_on(report: Report, fights: Sequence[Checked]) -> Verdict:
    found = {it.verdict for it in fights}
    if report.differing or "differs" in found:
        return "differs"
    return "unconfirmed" if report.unconfirmed or "unconfirmed" in found else "well"


def account(fight: Encounter, report: Report, fights: Sequence[Checked]) -> Iterator[Statement]:
    """The verdict comes first. `fights` are those of a campaign."""
    if report.differing:
        yield from _failures(fight, report)
    else:
        verdict = "All is well."
        if report.unconfirmed:
            steps = counted(len(report.unconfirmed), "older step")
            verdict = f"No damage was found, but today's rules cannot confirm {steps}."
        if failed := [it.file for it in fights if it.verdict == "differs"]:
            verdict = f"The campaign's own file is whole, but {listed(failed)} did not pass."
        elif unsure := [it.file for it in fights if it.verdict == "unconfirmed"]:
            verdict = f"No damage was found, but {listed(unsure)} could not be confirmed."
        yield Statement(verdict)
        yield from _checked(report)
    yield from _older(fight, report)
    if fights:
        yield Statement(f"The campaign lists {counted(len(fights), 'fight')}.")
        yield from (Statement(it.text, detail=True) for it in fights)


def _checked(report: Report) -> Iterator[Statement]:
    entries = "1 entry" if report.entries == 1 else f"{report.entries} entries"
    dice = "1 die" if report.dice == 1 else f"{report.dice} dice"
    yield Statement(
        Worded(
            f"The hash chain holds through {entries}.",
            plain="The record is unbroken from its first line to its last.",
        ),
        detail=True,
    )
    for entry in report.receipts:
        yield Statement(
            Worded(
                f"The receipt matches: nothing up to entry {entry} was altered.",
                plain=f"Receipt {entry} matches: nothing before it was altered.",
            ),
            detail=True,
        )
    yield Statement(f"The seed is the original, and gives the engine's {dice}.", detail=True)
    matching = counted(report.steps - len(report.unconfirmed), "step")
    yield Statement(f"Today's rules decide {matching} as recorded, on every branch.", detail=True)
    yield Statement(
        Worded(
            f"A fresh fold of {counted(report.events, 'event')} agrees with "
            f"{counted(report.snapshots, 'snapshot')}.",
            plain="The fight as it stands follows from those steps.",
        ),
        detail=True,
    )
    if report.spoiled:
        yield Statement(
            Worded(
                f"Notice: {counted(report.spoiled, 'snapshot')} failed the checksum and will be "
                "passed over. Snapshots are only a cache, so nothing is lost.",
                plain="Some data that only makes the fight quicker to open is damaged, and will "
                "not be used. Nothing is lost.",
            )
        )


def _older(fight: Encounter, report: Report) -> Iterator[Statement]:
    if report.last_older:
        today, last = f"Today's are revision {REVISION}.", fight.step(report.last_older)
        yield Statement(
            Worded(
                f"Older rules decided every step up to entry {last.number}. {today}",
                plain=f"Older rules decided every step up to step {last.first_number}. {today}",
            )
        )
    if report.kept:
        kept = counted(report.kept, "older step")
        yield Statement(f"Amendments since then kept {kept} as played.")
    if not report.unconfirmed:
        return
    yield Statement("Today's rules decide these otherwise. The first difference in each is shown.")
    yield from _differences(fight, report.unconfirmed)
    yield Statement(
        "They stand as played. Their sums add up, and the seed gives the engine's dice in them."
    )
    yield Statement(
        "Only a receipt can vouch for the rest: a rule that has been corrected since "
        "looks the same as a forged outcome."
    )
    upto = max(report.receipts, default=0)
    if covered := [it.entry for it in report.unconfirmed if it.entry <= upto]:
        unaltered = "unaltered since it was issued."
        yield Statement(
            Worded(
                f"The receipt covers {_entries(covered)}: {unaltered}",
                plain=f"The receipt covers {_steps(fight, covered)}: {unaltered}",
            )
        )
    if rest := [it.entry for it in report.unconfirmed if it.entry > upto]:
        yield Statement(
            Worded(
                f"No receipt was given that covers {_entries(rest)}. "
                f"Give a receipt that was posted at entry {rest[-1]} or later.",
                plain=f"No receipt was given that covers {_steps(fight, rest)}. Give a later one.",
            )
        )


def _failures(fight: Encounter, report: Report) -> Iterator[Statement]:
    yield Statement(f"Today's rules would decide {counted(report.differing, 'step')} otherwise.")
    yield from _differences(fight, report.disagreements)
    if more := report.differing - len(report.disagreements):
        yield Statement(f"And {more} more.")
    sound = "and the dice are sound, and the fight plays on as it was recorded."
    yield Statement(Worded(f"The hash chain {sound}", plain=f"The record {sound}"))
    which = "a receipt tells which."
    if report.receipts:
        which = Worded(
            f"the receipt shows that nothing up to entry {max(report.receipts)} was altered.",
            plain="the receipt shows that nothing before it was altered.",
        )
    yield Statement(prefixed("Either the program has a fault or the record was forged: ", which))


def _differences(fight: Encounter, found: Sequence[Disagreement]) -> Iterator[Statement]:
    """A command's answers repeat its difference, so it is shown once for them all."""
    runs = groupby(found, lambda it: (fight.action(it.entry)[0].number, evolve(it, entry=0)))
    for (_, difference), run in runs:
        entries = [it.entry for it in run]
        first = fight.step(entries[0])
        heading = Worded(
            f"{_entries(entries).capitalize()}: {command_text(first)}",
            plain=f"{_steps(fight, entries).capitalize()}: {step_title(first)}",
        )
        yield Statement(heading, entry=first.number)
        yield from _sides(difference)


def _entries(numbers: Sequence[int]) -> str:
    return f"{'entries' if numbers[1:] else 'entry'} {', '.join(map(str, numbers))}"


def _steps(fight: Encounter, entries: Sequence[int]) -> str:
    numbers = (str(fight.step(it).first_number) for it in entries)
    return f"{'steps' if entries[1:] else 'step'} {listed(numbers)}"


def _sides(found: Disagreement) -> Iterator[Statement]:
    if found.refusal:
        plain = f"Today it is refused: {plainly(found.refusal).splitlines()[0]}"
        typed = f"today it is refused: {found.refusal.splitlines()[0]}"
        yield Statement(Worded(typed, plain), detail=True)
    elif found.old or found.new:
        old, new = _told(found.old), _told(found.new)
        before, today = _narrated(found.old), _narrated(found.new)
        if before == today:
            today = "The same, but for a detail that the story does not tell."
        if old == new:  # They differ only in what narration leaves out.
            was, now = list(_fields(data(found.old))), list(_fields(data(found.new)))
            old += f" ({', '.join(it for it in was if it not in now)})"
            new += f" ({', '.join(it for it in now if it not in was)})"
        yield Statement(Worded(f"recorded: {old}", plain=f"Recorded: {before}"), detail=True)
        yield Statement(Worded(f"today:    {new}", plain=f"Today: {today}"), detail=True)
    if found.bad_sum:
        plain = f"This does not add up: {_narrated(found.bad_sum)}"
        yield Statement(Worded(f"this does not add up: {_told(found.bad_sum)}", plain), detail=True)


def _fields(value: object, *path: str) -> Iterator[str]:
    """Flatten JSON data to lines like `effect.changes.0.amount = 5`."""
    if value and isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(part, *path, str(key))
    else:
        yield f"{'.'.join(path)} = {value}"


def _narrated(event: Event | None) -> str:
    return narrate_event(event) if event else "Nothing more."


def _told(event: Event | None) -> str:
    return f"{type(event).__name__}: {narrate_event(event)}" if event else "nothing more"

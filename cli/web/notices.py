"""What a page says of an undo, a redo or a rewind, with its ways back as buttons."""

from collections.abc import Iterator, Sequence

from cli.page.wire import Json
from cli.table.outcomes import HeadMoved, PastAmended
from cli.table.summaries.head_moves import first_sentence
from cli.text import plain
from eventsrc.commands import Answer
from eventsrc.errors import WayOut
from eventsrc.log.entries import Step
from eventsrc.names import counted, listed, quoted
from projections.history import late_reactions
from projections.history.between import amendment_noun, lost_reactions, lost_steps


def button(way: WayOut) -> Json:
    """Its title, and the body that does it when posted to `command`."""
    return {"title": way.button, "command": {"way_out": way.command}}


def head_moved(outcome: HeadMoved) -> Json:
    move = outcome.move
    if outcome.amendment:
        done = "Took" if move.kind == "undo" else "Brought"
        lines = [f"{done} back the {amendment_noun(outcome.amendment)}."]
    else:
        lines = list(_changes(list(outcome.left), list(outcome.reached)))
    ways: list[Json] = []
    if move.kind == "rewind":  # After Undo or Redo, the other is the way back.
        ways.append({"title": "Go back", "command": {"request": {"type": "redo"}}})
    if outcome.instead_of:
        lines.append("That is another version of the step.")
        rewind = {"type": "rewind", "entry": outcome.instead_of}
        ways.append({"title": "Go to the one that was in play", "command": {"request": rewind}})
    kept = still_kept(outcome)
    lines = [*map(plain, lines), *kept["lines"]]
    return {"lines": lines, "ways": ways + kept["ways"], "entry": move.number}


def still_kept(outcome: HeadMoved | PastAmended) -> Json:
    """Taking back the step that hid someone does not reveal them."""
    lines, ways = [], []
    for who, flag in outcome.still_kept:
        lines.append(plain(f"To the players, {who} is still {flag}."))
        title = f"Show {who}" if flag == "hidden" else f"Show {who}'s numbers"
        ways.append(button(WayOut("To lift that", f"set {quoted(who)} {flag} false", title)))
    return {"lines": lines, "ways": ways}


def _changes(left: list[Step], reached: list[Step]) -> Iterator[str]:
    """Between two versions of one action, the late reactions tell more than its steps do."""
    sides = ("Took back", left, reached), ("Brought back", reached, left)
    reactions = [[call for _, call in lost_reactions(steps, kept)] for _, steps, kept in sides]
    shorter = min(left, reached, key=len)
    one_action = shorter and all(isinstance(it.command, Answer) for it in shorter[1:])
    for (done, steps, kept), calls in zip(sides, reactions, strict=True):
        if not (one_action and any(reactions)):
            yield from _steps(done, steps)
            continue
        if calls:
            names = [late_reactions.named(it) for it in calls]
            yield f"{done} {listed(names)}."
        yield from _steps(done, list(lost_steps(steps, kept)))


def _steps(done: str, steps: Sequence[Step]) -> Iterator[str]:
    if steps:
        since = ", from" if steps[1:] else ""
        yield f"{done} {counted(len(steps), 'step')}{since}: {first_sentence(steps[0])}."

"""What the pages ask of the fight. It knows nothing of HTTP."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from threading import Lock

import click
from attrs import evolve

from cli import grammar
from cli.table.forgery import suspecting
from cli.terminal.report import headline
from cli.terminal.request import Screen
from cli.web.page.wire import Json
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed, Refused
from eventsrc.log.entries import Step
from projections.battlefield import fold
from projections.frames.beats import Teller
from projections.frames.remarks import PLAYER
from projections.narration.lines import brief, earlier_events, lines

_SCREEN = Screen(width=100, height=60)
_LINES = 500
_REMEMBERED = 1_000
_PLAYERS_DISPUTES = 200


class Stale(Refused):
    """The fight has moved on since the page last saw it."""


class Desk:
    """Each call opens the file for itself, since calls come on many threads."""

    def __init__(self, path: Path, author: str | None) -> None:
        self._path, self._author = path, author
        self._writing = Lock()
        self._replies: dict[bool, dict[str, Json]] = {True: {}, False: {}}
        self._disputes = 0

    @contextmanager
    def open(self) -> Iterator[Encounter]:
        with (
            suspecting(lambda: self._path),
            Encounter.open(self._path, fold, author=self._author) as fight,
        ):
            yield fight

    def command(self, words: Sequence[str], seen: int, key: str) -> Json:
        """The grammar knows table commands alone, so no other file can be reached from here."""
        with self.open() as fight:
            question = fight.state_at().question
        request = grammar.parse(grammar.as_heard(words, question))

        def perform(fight: Encounter) -> Json:
            if isinstance(request, grammar.Play) and not request.dry_run:
                # The story tells the rest.
                return {"lines": [f"Warning: {it}" for it in request.execute(fight).warnings]}
            told = list(map(click.unstyle, islice(request.perform(fight, _SCREEN), _LINES + 1)))
            return {"lines": told[:_LINES] + ["The shell shows the rest."] * (len(told) > _LINES)}

        if request.writes:
            return self._write(perform, seen, key, arc=True)
        with self.open() as fight:
            return perform(fight)

    def preview(self, words: Sequence[str]) -> Json:
        request = grammar.parse(words)
        if not isinstance(request, grammar.Play):
            raise Malformed("Only a step has a preview.")
        with self.open() as fight:
            step = evolve(request, dry_run=True).execute(fight)
            told = lines(step, earlier_events(fight, step))
        beats = zip(Teller().tell(step, None), told, strict=True)
        return {
            "cues": [beat.cue for beat, line in beats if beat.cue and not line.supposed],
            "text": " ".join(it.text for it in brief(told) if not it.supposed or it.tone == "roll"),
        }

    def dispute(self, entry: int, text: str, name: str, seen: int, key: str, *, arc: bool) -> Json:
        def perform(fight: Encounter) -> Json:
            if not arc:
                if self._disputes >= _PLAYERS_DISPUTES:
                    raise Refused("This table takes no more disputes. Speak to the ARC.")
                fight.author = (" ".join(name.split())[:40] or "Someone") + PLAYER
            made = fight.remark("dispute", entry, text)
            self._disputes += not arc
            return {"entry": made.number}

        return self._write(perform, seen, key, arc=arc)

    def _write(
        self, perform: Callable[[Encounter], Json], seen: int, key: str, *, arc: bool
    ) -> Json:
        replies = self._replies[arc]
        with self._writing:
            if key not in replies:
                with self.open() as fight, fight.transaction():
                    if seen != fight.count:
                        raise Stale(_staleness(fight, seen, arc=arc))
                    reply = perform(fight)
                replies[key] = reply
                if len(replies) > _REMEMBERED:
                    del replies[next(iter(replies))]
            return replies[key]


def _staleness(fight: Encounter, seen: int, *, arc: bool) -> str:
    last = fight.entry(fight.count)
    what = f" ({headline(last)})" if arc and isinstance(last, Step) else ""
    return (
        f"Nothing was done: this page had seen entry {seen}, and the fight is at entry "
        f"{last.number}{what}. Look at it as it is now, and try again."
    )

"""Read, play and redraw, until the ARC leaves."""

import re
from collections import deque
from collections.abc import Callable, Iterable

import click

from cli.shell.grammar import catalog
from cli.shell.prompt.editor import ROWS, ChangedElsewhere, Editor
from cli.shell.prompt.session import Session
from cli.shell.terminal.board import board
from cli.shell.terminal.entries import draw_aside, draw_step
from cli.shell.terminal.query import Screen
from cli.shell.terminal.status import status, waiting
from cli.shell.terminal.style import faint, stylize, wrapped
from cli.shell.terminal.text import say
from cli.text import without_webhooks
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from projections.frames.secrets import SecretsCache
from projections.history.strays import as_kept
from projections.narration.lines import brief, earlier_events, lines

# Hints are written for the shell, so strip the `dbu` that the prompt does not need.
_TABLE_VERBS = "|".join(filter(catalog.is_table_verb, catalog.verb_names()))
_HINT = re.compile(rf"(?<!\.)dbu (?=(?:{_TABLE_VERBS})\b)")
_STORY_ROWS = 6  # Rows reserved under the map, so that it stays put from step to step.


class Loop:
    def __init__(self, fight: Encounter, check: Callable[[], None] = lambda: None) -> None:
        """`check` raises if the file is damaged, which ends the session."""
        self._fight, self._session, self._editor = fight, Session(fight), Editor(fight)
        self._check = check
        self._story: deque[str] = deque(maxlen=200)
        self._seen, self._secrets = 0, SecretsCache()

    def run(self) -> None:
        self._redraw(list(waiting(self._fight.state_at())))
        while not self._session.over:
            try:
                self._play(self._editor.read(self._seen, self._check))
            except ChangedElsewhere:
                self._catch_up()
            except KeyboardInterrupt:
                continue
            except EOFError:
                break
        self._fight.check_file()
        number = self._fight.step().first_number
        say([stylize(f"The fight is saved in {self._fight.path}, at entry {number}.")])

    def _play(self, typed: str) -> None:
        """Play each typed or pasted line, stopping at the first that fails."""
        if not typed.strip():
            self._redraw([])
        pending = deque(line for line in typed.splitlines() if line.strip())
        while pending and not self._session.over:
            line = pending.popleft()
            echo = stylize(f"> {without_webhooks(line)}", bold=True)
            say([echo])
            self._check()
            shown = self._session.take(line, Screen.current())
            if self._session.failed and pending:
                shown += [
                    stylize(f"Not played: {without_webhooks(it)}", "yellow") for it in pending
                ]
                pending.clear()
            if self._fight.count == self._seen:
                say(_wrapped(shown) if self._session.failed else shown)
            else:
                self._redraw([echo, *shown])

    def _catch_up(self) -> None:
        fight, news = self._fight, list[str]()
        for entry in fight.entries(max(self._seen, fight.count - _STORY_ROWS)):
            if isinstance(entry, Step):
                narration = brief(lines(entry, earlier_events(fight, entry)))
                news += draw_step(entry, narration, Screen.current().width, "from elsewhere")
            else:
                news.append(draw_aside(entry))
        self._redraw([*news, *waiting(fight.state_at())])

    def _redraw(self, news: list[str]) -> None:
        """Draw one screenful that ends with `news`. Older output stays in the scrollback."""
        screen = Screen.current()
        self._seen = self._fight.count
        step = self._fight.step(self._seen)
        state = as_kept(self._fight, self._secrets.strays(self._fight, step.number))
        # The status bar already shows it.
        news = _wrapped(line for line in news if line != faint(status(state)))
        rows = screen.height - ROWS - 1
        drawn = board(state, step, screen.width, rows - max(len(news), _STORY_ROWS))
        spare = max(0, rows - len(drawn) - len(news))
        earlier = [""] * spare + [faint(click.unstyle(line)) for line in self._story]
        say([*drawn, "", *earlier[len(earlier) - spare :], *news])
        self._story.extend(news)


def _wrapped(shown: Iterable[str]) -> list[str]:
    columns = Screen.current().width
    return [part for line in shown for part in wrapped(_HINT.sub("", line), columns)]

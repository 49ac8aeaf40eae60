"""The Request of every verb that writes a step, and the options that all of them take."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ClassVar

import click
from attrs import Factory, asdict, frozen

from cli.grammar import words
from cli.grammar.arguments import deal
from cli.grammar.options import (
    Callback,
    Decorator,
    flag,
    repeated,
    those_given,
    together,
    why_option,
)
from cli.grammar.verb import COMMON, typed_words
from cli.terminal.request import Request, Screen
from eventsrc.commands import Command
from eventsrc.commands.extras import Typed
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed
from eventsrc.log.entries import Step


@frozen
class Play(Request):
    writes: ClassVar[bool] = True

    command: Command
    extras: Typed = Factory(Typed)
    dry_run: bool = False
    line: str = ""

    def execute(self, fight: Encounter) -> Step:
        extras = asdict(self.extras, recurse=False)
        return fight.execute(self.command, **extras, dry_run=self.dry_run, line=self.line)

    def perform(self, fight: Encounter, screen: Screen) -> Iterable[str]:
        from cli.terminal.report import report  # Parsing alone needs no narration.

        step = self.execute(fight)
        return list(report(fight, step, fight.state_at(step.parent), dry_run=self.dry_run))


_extras = together(
    why_option,
    flag("--force", "Waive the rules' limits. The log records it."),
    flag("--dry-run", "Show what would happen, and write nothing."),
    repeated("--answer answers", "[WHO=]ANSWER", "Answer a question ahead: Okra=parry."),
    repeated("--roll rolls", "WHO.PURPOSE=FACES", "Dice rolled at the table: Okra.dodge=7,3."),
    repeated("--bonus bonuses", "WHO.PURPOSE=N:LABEL", "Add to one roll: Okra.strike=+2:Rage."),
    repeated("--reroll rerolls", "WHO.PURPOSE", "Roll afresh after an undo. Needs --why."),
)


def plays(usage: str = "") -> Decorator:
    """Make a callback that returns a Command into one that returns a Play.

    The callback gets a word for each slot of `usage`, then only those options that were given.
    """

    def decorate(build: Callable[..., Command]) -> Callback:
        @wraps(build)
        def callback(arguments: tuple[str, ...], **options: Any) -> Play:
            given = those_given(options)
            extras = {name: given.pop(name) for name in COMMON if name in given}
            dry_run = extras.pop("dry_run", False)
            try:
                command = build(*deal(usage, arguments), **given)
            except Malformed as error:
                raise click.UsageError(str(error)) from None  # The verb adds its example.
            return Play(command, Typed(**extras), dry_run, words.join(typed_words()))

        return click.argument("arguments", nargs=-1, metavar=usage)(_extras(callback))

    return decorate

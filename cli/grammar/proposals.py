"""A command that is typed as part of an amendment."""

from cli import grammar
from cli.table.requests import Play
from eventsrc.amend.later_steps import Proposal
from eventsrc.errors import Malformed


def proposal(words: list[str]) -> Proposal:
    play = grammar.parse(words)
    if not isinstance(play, Play):
        raise Malformed(f"`{words[0]}` writes no step, so it cannot be part of an amendment.")
    if play.dry_run:
        raise Malformed("For a what-if, put --dry-run before the --.")
    return Proposal(play.command, play.extras, play.line)

"""Commands between a campaign and its fights.

Each stores all that it needs from the other file, so a log replays alone.
"""

from attrs import frozen

from eventsrc.commands.base import Command, command
from eventsrc.model.campaign import Carried, Number
from eventsrc.model.house import OwnEntry
from eventsrc.model.limits import Text, Word
from eventsrc.model.portrait import Portrait


@command("list-fight", "arc.fights.list_fight")
@frozen
class ListFight(Command):
    fight: Word
    file: Text
    title: Text


@command("drop-fight", "arc.fights.drop_fight")
@frozen
class DropFight(Command):
    """Strike a fight that has not ended from the list. Its file is left alone."""

    fight: Word


@command("open-fight", "arc.fights.open_fight")
@frozen
class OpenFight(Command):
    """Let the players into a fight, and record the numbers that it begins from."""

    fight: Word
    began: tuple[Number, ...] = ()


@command("take-results", "arc.fights.take_results")
@frozen
class TakeResults(Command):
    """Apply a fight's results to the campaign's party. A correction amends this step."""

    fight: Word
    title: Text
    ended: bool  # False if the fight's end was taken back.
    result: Text
    party: tuple[Carried, ...]
    step: int  # The fight's head.
    # The campaign's entry count when the results were read. An amendment's copy keeps it.
    serial: int
    # For a correction that could not amend: the fights that began from the old results.
    later: tuple[OpenFight, ...] = ()
    # The fight's own conditions, modifiers and Aspects. The campaign adopts any that a sheet needs.
    entries: tuple[OwnEntry, ...] = ()
    joining: tuple[Word, ...] = ()  # The ids of those in `party` who first appeared in the fight.
    portraits: tuple[Portrait, ...] = ()  # The portraits that the campaign lacked.
    # The Life and Ki that resting after the fight would have restored beyond the maximum. None if
    # `party` is counted from earlier results, which already include that rest.
    spare: tuple[Number, ...] | None = None


@command("update-party", "arc.fights.update_party")
@frozen
class UpdateParty(Command):
    """In a prepared fight: apply what has happened to the party since it was copied."""

    party: tuple[Carried, ...]

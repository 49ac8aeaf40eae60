"""The write side of dbu: it decides what happens, and records it."""

from eventsrc import commands, events
from eventsrc.encounter import Encounter
from eventsrc.errors import Ambiguous, Damaged, DbuError, Malformed, Newer, Refused, Unusable
from eventsrc.log.entries import HeadMove, Remark, Step
from eventsrc.model.battlefield import Battlefield


def read_scenario(text: str) -> commands.Create:
    """A TOML scenario as the command that begins an encounter."""
    # Imported late, so that commands that read no TOML start faster.
    from eventsrc.scenario import read

    return read(text)


__all__ = [
    "Ambiguous",
    "Battlefield",
    "Damaged",
    "DbuError",
    "Encounter",
    "HeadMove",
    "Malformed",
    "Newer",
    "Refused",
    "Remark",
    "Step",
    "Unusable",
    "commands",
    "events",
    "read_scenario",
]

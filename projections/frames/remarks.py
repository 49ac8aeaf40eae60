"""The remarks that stand beside a film."""

from attrs import frozen

from eventsrc.encounter import Encounter
from eventsrc.log.entries import Remark
from projections.frames.secrets import Secrets
from projections.history.disputes import by_entry

PLAYER = " (player)"  # Ends the author of whatever came through the players' link.


@frozen
class Note:
    number: int
    entry: int  # The step that it stands beside.
    kind: str
    author: str
    text: str
    verdict: str
    dispute: int  # For a ruling, what it settles.


def notes(fight: Encounter, at: int, secrets: Secrets | None) -> list[Note]:
    """Players get disputes and rulings, and nothing else."""
    found = []
    for entry, remarks in by_entry(fight, at).items():
        for it in remarks:
            if secrets is None or it.kind in ("dispute", "ruling"):
                settles = it.about if it.kind == "ruling" else 0
                step = fight.step(entry).number
                text = _text(it, secrets)
                found.append(Note(it.number, step, it.kind, it.author, text, it.verdict, settles))
    return sorted(found, key=lambda note: note.number)


def _text(remark: Remark, secrets: Secrets | None) -> str:
    # A player's own words stay, or guessing names in a dispute would find the hidden.
    as_typed = remark.author.endswith(PLAYER)
    return remark.text if secrets is None or as_typed else secrets.masked(remark.text)

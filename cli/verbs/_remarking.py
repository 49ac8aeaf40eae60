"""The Request of every verb that attaches words to an entry."""

from typing import ClassVar, Literal

from attrs import frozen

from cli.grammar.verb import entry_number
from cli.terminal.ink import ink
from cli.terminal.request import Request, Screen
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Verdict

_NEXT = {
    "note": "a note on entry {about}.",
    "dispute": "entry {about} is disputed. See `dbu why {about}`, then: dbu ruling {number} TEXT",
    "ruling": "dispute {about} is settled{verdict}.",
    "bookmark": "entry {about} is now called '{text}', wherever an entry is asked for.",
}


@frozen
class MakeRemark(Request):
    writes: ClassVar[bool] = True

    kind: Literal["note", "dispute", "ruling", "bookmark"]
    entry: str | None  # None: the step that the fight is at.
    text: str
    verdict: Verdict = ""

    def perform(self, fight: Encounter, screen: Screen) -> list[str]:
        about = fight.head if self.entry is None else entry_number(fight, self.entry)
        made = fight.remark(self.kind, about, self.text, self.verdict)
        verdict = f": the call is {made.verdict}" * bool(made.verdict)
        said = _NEXT[self.kind].format(
            about=made.about, number=made.number, text=made.text, verdict=verdict
        )
        lines = [ink(f"Entry {made.number}", bold=True) + ink(f": {said}")]
        if made.verdict == "overturned":
            lines.append("A ruling changes no number. To change what happened: dbu amend --help")
        return lines

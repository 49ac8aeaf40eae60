"""What one copy of the audit may say, and the ARC's copy, which says everything."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Protocol

from eventsrc import events as e
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Entry, Remark, Step
from eventsrc.model.dice import DiceKey
from eventsrc.model.rule import Rule, citation
from eventsrc.names import titled
from projections.history.disputes import FATES, VERDICTS, disputes
from projections.history.findings import BY_ENTRY, Details, Kind, Numbering, Objection, Played, Roll
from projections.narration.lines import lines, phrase_of
from projections.provenance.causes import house_rules_of


class Copy(Protocol):
    """What one copy of the audit may say. The auditor takes all its words and numbers from here."""

    lists_pauses: bool
    numbering: Numbering

    def author(self, entry: Entry) -> str: ...

    def reason(self, why: str) -> str: ...

    def played(self, step: Step) -> Played | None:
        """Describe a step, or return None if this copy shows nothing of it."""

    def rolls(self, step: Step) -> Iterable[tuple[DiceKey, Roll]]: ...

    def irregularities(self, step: Step) -> Details:
        """Collect whatever in a step did not come from the rules and the seed alone."""

    def house_rules(self, step: Step) -> Iterable[tuple[str, str]]:
        """Pair the name of each house rule that a step rests on with each line that does."""

    def names(self, step: Step) -> set[str]:
        """Return the names that a step mentions, which may include Features."""

    def amendment(self, remark: Remark) -> tuple[Kind, str]: ...

    def dispute(self, remark: Remark) -> Objection | None: ...

    def request(self, remark: Remark) -> str | None:
        """Say what a seat asked for, or return None if this copy must not tell of it."""


class ArcCopy:
    """The ARC's copy, which hides nothing."""

    lists_pauses = True
    numbering = BY_ENTRY

    def __init__(self, fight: Encounter) -> None:
        self._disputes = {dispute.remark.number: dispute for dispute in disputes(fight)}

    def author(self, entry: Entry) -> str:
        return entry.author

    def reason(self, why: str) -> str:
        return why

    def played(self, step: Step) -> Played:
        return Played.of(step)

    def rolls(self, step: Step) -> Iterator[tuple[DiceKey, Roll]]:
        return ((it.key, Roll.of(step, it)) for it in rolls_in(step))

    def irregularities(self, step: Step) -> Details:
        kinds = [kind_of(event, step) for event in step.events]
        found: defaultdict[Kind, list[str]] = defaultdict(list)
        if any(kinds):
            for kind, event, line in zip(kinds, step.events, lines(step), strict=True):
                if kind and isinstance(event, e.RuleWaived):
                    found[kind].append(f"{event.limit} ({citation(event.rule)})")
                elif kind:
                    found[kind].append(with_working(line.text, line.working))
        for it in step.extras.bonuses:
            found["override"].append(f"{it.who}'s {it.purpose} {it.quantity} ({it.label}).")
        for who, choice in step.extras.late:
            found["late reaction"].append(f"{who} declared {titled(choice)} after the result.")
        return {kind: tuple(details) for kind, details in found.items()}

    def house_rules(self, step: Step) -> Iterator[tuple[str, str]]:
        if any(map(house_rules_of, step.events)):
            for event, line in zip(step.events, lines(step), strict=True):
                told = with_working(line.text, line.working)
                yield from ((name, told) for name in house_rules_of(event))

    def names(self, step: Step) -> set[str]:
        phrases = map(phrase_of, step.events)
        return {name for it in phrases for name in (*it.subjects, *it.every_owner)}

    def amendment(self, remark: Remark) -> tuple[Kind, str]:
        return "amendment", f"{self.numbering.step(remark.about_number)} {remark.text}"

    def dispute(self, remark: Remark) -> Objection | None:
        if not (dispute := self._disputes.get(remark.number)):
            return None
        rulings = (
            ruling_text(
                self.numbering.aside("at", it.number), it.author, VERDICTS[it.verdict], it.text
            )
            for it in dispute.rulings
        )
        details = tuple(filter(None, (*rulings, FATES[dispute.fate])))
        return Objection(remark.text, dispute.status, details)

    def request(self, remark: Remark) -> str:
        if remark.edit:
            return f"to edit {remark.edit.who}"
        step = self.numbering.step(remark.about_number)
        if not (asked := remark.reaction):
            return f"to take back {step}"
        return f"to let {asked.who} react late to {step}: {titled(asked.choice)}"


def rolls_in(step: Step) -> list[e.Rolled]:
    return [event for event in step.events if isinstance(event, e.Rolled)]


def with_working(text: str, working: str) -> str:
    return f"{text} [{working}]" if working else text


def ruling_text(where: str, author: str, verdict: str, text: str) -> str:
    return f"Ruling{where} by {author}: {verdict}. {text}"


def kind_of(event: e.Event, step: Step) -> Kind | None:
    """Say how an event departs from the rules and the seed, if it does."""
    if isinstance(event, e.RuleWaived):
        return "waiver"
    if isinstance(event, e.Rolled):
        if event.key.salt:
            return "reroll"
        # Players who always roll their own dice are asked for them, which is not a finding.
        given = any(faces[:2] == event.key[1:3] for faces in step.extras.rolls)
        if given and any(die.origin == "table" for die in event.dice):
            return "table dice"
    return "override" if event.rule == Rule.OVERRIDE else None

"""The audit and the statistics, as the JSON that their screens read."""

from typing import Any

from cli.page.wire import Json
from cli.table.step_titles import step_title
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Remark, Step
from projections.frames.players_audit import players_findings
from projections.history.audit import findings
from projections.history.audit_copy import ArcCopy
from projections.history.disputes import VERDICTS
from projections.history.findings import BY_STEP, Discarded, Finding, Kind, Played, Roll
from projections.history.statistics import Record, statistics

_STATUSES: dict[str, str] = {word or "settled": verdict for word, verdict in VERDICTS.items()}
_HOW = {"replace": "was changed", "insert": "had a step added after it", "drop": "was taken out"}


class _PlainCopy(ArcCopy):
    """The ARC's copy for a page, which tells each step in the story's words and not as typed."""

    numbering = BY_STEP

    def played(self, step: Step) -> Played:
        return Played(step.number, f"{step_title(step)}.".replace("!.", "!"), step.first_number)

    def amendment(self, remark: Remark) -> tuple[Kind, str]:
        """Describe an amendment without its remark's text, which is a shell command.

        An older remark does not say `how`.
        """
        how = "was decided again for a late reaction" if remark.late else "was amended"
        how = _HOW[remark.how] if remark.how else how
        return "amendment", f"step {remark.about_number} {how}. {remark.why}".strip()


def audit(fight: Encounter, *, arc: bool) -> Json:
    count = fight.count
    found = (
        findings(fight, _PlainCopy(fight), count)
        if arc
        else players_findings(fight, count, BY_STEP)
    )
    return {
        "copy": "arc" if arc else "players",
        "items": [_item(fight, finding) for finding in found],
        "receipt": fight.receipt(count),
    }


def _item(fight: Encounter, found: Finding) -> Json:
    step = fight.step(found.about)
    item = {"entry": found.entry, "kind": found.kind, "author": found.author}
    item |= {"summary": found.summary, "step": step.first_number, "version": step.number}
    optional: dict[str, Any] = {
        "routine": found.routine,
        "status": _STATUSES.get(found.status, found.status.capitalize()),
        "why": found.why,
        "who": found.who,
        "details": found.details,
        "undone": [(it.step, it.command) for it in found.took_back],
        "dice": list(map(_discarded, found.discarded)),
        "instead": found.instead and (found.instead.step, found.instead.command),
    }
    return item | {name: value for name, value in optional.items() if value}


def _discarded(it: Discarded) -> Json:
    found: Json = {"roller": it.roll.roller, "title": it.roll.title, "fate": it.fate}
    return found | {"was": _roll(it.roll), "now": it.replacement and _roll(it.replacement)}


def _roll(roll: Roll) -> Json:
    return {"total": roll.total, "working": roll.working, "table": roll.at_the_table}


def stats(fight: Encounter) -> Json:
    found = statistics(fight.timeline())
    return {
        "characters": [_record(name, record) for name, record in found.characters.items()],
        "destroyed": [
            {"feature": it.feature, "by": it.by, "step": it.first_number} for it in found.destroyed
        ],
    }


def _record(name: str, record: Record) -> Json:
    return {
        "name": name,
        "dealt": record.dealt.most_common(),
        "taken": record.taken.most_common(),
        "collided": record.collisions,
        "slammed": record.collisions_caused,
        "rolls": record.rolls,
        "criticals": record.criticals,
        "botches": record.botches,
        "luck": record.luck,
    }

"""Each time that anyone took back play, bent a rule or complained, in the order written."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile

from eventsrc import events as e
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Entry, HeadMove, Remark, Step
from eventsrc.model.dice import DiceKey
from projections.history.audit_copy import ArcCopy, Copy, rolls_in
from projections.history.between import amendment_moved, amendment_noun, steps_between
from projections.history.findings import Details, Discarded, Finding, Kind, Roll
from projections.history.versions import InPlay, descends, taken_back
from projections.provenance.causes import HOUSE_RULE


def findings(fight: Encounter, copy: Copy | None = None, until: int = 0) -> Iterator[Finding]:
    """Yield each finding as soon as the fate of its discarded rolls is known.

    It is the ARC's copy unless another is given. `until` is the last entry to read.
    """
    auditor = _Auditor(fight, copy or ArcCopy(fight))
    for entry in takewhile(lambda it: not until or it.number <= until, fight.entries()):
        auditor.read(entry)
        while auditor.found and auditor.is_complete(auditor.found[0]):
            yield auditor.found.popleft()
    yield from auditor.found


class _Auditor:
    def __init__(self, fight: Encounter, copy: Copy) -> None:
        self.found: deque[Finding] = deque()
        self._fight, self._copy = fight, copy
        self._named, self._aside = copy.numbering.step, copy.numbering.aside
        self._in_play = InPlay(fight)
        self._cast: set[str] = set()
        self._house_rules: set[str] = set()  # Those that a listed step in play has shown.
        remarks = fight.remarks()
        self._requests = fight.request_statuses()
        self._answers = {it.about: it for it in remarks if it.kind in ("allow", "deny")}
        # Keyed by a roll's key without its salt, so that a reroll matches the roll it replaces.
        self._awaited: dict[DiceKey, list[tuple[DiceKey, Discarded]]] = {}
        self._settled = 0  # How many of the first finding's rolls are known to be replaced or not.
        self._unfinished: Finding | None = None  # A move or amendment that the next entry adds to.

    def is_complete(self, first: Finding) -> bool:
        rolls = first.discarded
        while self._settled < len(rolls) and rolls[self._settled].replacement:
            self._settled += 1
        if first is self._unfinished or self._settled < len(rolls):
            return False
        self._settled = 0
        return True

    def read(self, entry: Entry) -> None:
        if isinstance(entry, Step):
            self._step(entry)
        elif isinstance(entry, HeadMove):
            self._move(entry)
        elif isinstance(entry, Remark):
            self._remark(entry)

    def _add(self, entry: Entry, kind: Kind, summary: str, about: Step, why: str = "") -> Finding:
        author, why = self._copy.author(entry), self._copy.reason(why)
        found = Finding(entry.number, kind, author, entry.time, summary, why, about=about.number)
        found.who = self._characters([about])
        self.found.append(found)
        return found

    def _characters(self, steps: Iterable[Step]) -> tuple[str, ...]:
        return tuple(sorted({name for it in steps for name in self._copy.names(it)} & self._cast))

    def _remark(self, remark: Remark) -> None:
        if remark.kind == "amendment":
            about = self._fight.step(remark.about)
            self._unfinished = self._add(remark, *self._copy.amendment(remark), about)
            if taken_back(self._fight, self._in_play, remark):
                self._unfinished.status = "taken back"
        elif remark.kind == "dispute" and (dispute := self._copy.dispute(remark)):
            summary = f'{self._named(remark.about_number)}, "{dispute.text}"'
            found = self._add(remark, "dispute", summary, self._fight.step(remark.about))
            found.status, found.details = dispute.status, dispute.details
        elif remark.what_if:
            # It is listed by its dispute, since the step that it changes may be a hidden one.
            disputed = self._fight.entry(remark.what_if.dispute)
            assert isinstance(disputed, Remark)
            summary = (
                f"the table was shown one on the dispute of {self._named(disputed.about_number)}"
            )
            found = self._add(remark, "what-if", summary, self._fight.step(disputed.about))
            found.details = ("It changed nothing, but may have given dice away.",)
        elif remark.kind == "request" and (asked := self._copy.request(remark)):
            self._request(remark, asked)
        elif remark.kind in ("pause", "resume") and self._copy.lists_pauses:
            kind: Kind = "pause" if remark.kind == "pause" else "resume"
            head = self._fight.step(remark.head)
            summary = f"after {self._named(head.first_number)}"
            self._add(remark, kind, summary, head, remark.text).who = ()

    def _request(self, remark: Remark, asked: str) -> None:
        found = self._add(remark, "request", asked, self._fight.step(remark.about), remark.text)
        found.status = self._requests[remark.number]
        if remark.reaction:
            found.who = tuple(sorted({*found.who, remark.reaction.who}))
        if remark.edit:
            found.who = (remark.edit.who,)
        if answer := self._answers.get(remark.number):
            by, why = self._copy.author(answer), self._copy.reason(answer.text)
            told = f"{found.status.capitalize()}{self._aside('at', answer.number)} by {by}. {why}"
            found.details = (told.strip(),)

    def _step(self, step: Step) -> None:
        self._cast.update(newcomers(step))
        amendment = self._unfinished if step.amendment else None
        if not step.amendment:
            self._replace([step])
            if self._unfinished:
                self._unfinished.instead, self._unfinished = self._copy.played(step), None
        elif step.undo_to:
            self._end_amendment(step.undo_to, step.number)
        said = self._irregularities(step)
        if said and step.copy_of:  # Skip what an amendment merely copied, as it is already listed.
            before = self._irregularities(self._fight.step(step.copy_of))
            said = {kind: details for kind, details in said.items() if before.get(kind) != details}
        for kind, details in said.items():
            if amendment and amendment.kind == kind:  # The players' late reaction is one item.
                amendment.details += details
            elif played := self._copy.played(step):
                found = self._add(step, kind, played.command, step, step.extras.why)
                if kind == "reroll" and step.amendment:  # The step itself may still be a player's.
                    found.author = self._copy.author(self._fight.entry(step.amendment))
                found.details, found.version_of = details, step.known_as
                found.status = self._status(step)
                found.routine = kind == "table dice"
                if kind == HOUSE_RULE:
                    self._note_house_rules(found, step)

    def _irregularities(self, step: Step) -> Details:
        said = self._copy.irregularities(step)
        ruled = tuple(f"{name}: {line}" for name, line in self._copy.house_rules(step))
        return {**said, HOUSE_RULE: ruled} if ruled else said

    def _note_house_rules(self, found: Finding, step: Step) -> None:
        """Note the house rules that a step uses.

        Only the first use of each is listed by default.
        """
        named = {name for name, _ in self._copy.house_rules(step)}
        found.routine = named <= self._house_rules
        if not found.status:
            self._house_rules |= named

    def _status(self, step: Step) -> str:
        version = self._in_play.entry_of(step)
        if not (version and descends(self._fight, version, step.number)):
            return "taken back"
        return "" if version == step.number else f"amended{self._aside('to', version)}"

    def _move(self, move: HeadMove) -> None:
        if move.kind == "amend":
            self._end_amendment(move.origin, move.head)
            return
        self._unfinished = None
        origin, head = self._fight.step(move.origin), self._fight.step(move.head)
        left, reached = steps_between(self._fight, move.origin, move.head)
        if amendment := amendment_moved(self._fight, move):
            which = self._aside("at", amendment.number)
            which = which or f" of {self._named(amendment.about_number)}"
            summary = f"the {amendment_noun(amendment)}{which}"
            found = self._add(move, move.kind, summary, self._fight.step(amendment.about), move.why)
        elif left + reached and not any(map(self._copy.played, left + reached)):
            return  # Listing it would tell of steps that this copy does not show.
        else:
            summary = f"from {self._named(origin.first_number)} to {self._named(head.first_number)}"
            asked_for = any(
                it.kind == "allow" and it.number == move.number - 1 for it in self._answers.values()
            )
            kind: Kind = "takeback" if move.role == "player" or asked_for else move.kind
            found = self._add(move, kind, summary, left[0] if left else head, move.why)
            found.who = self._characters(left + reached)
            found.took_back = tuple(filter(None, map(self._copy.played, left)))
            self._unfinished = found if found.took_back else None
        self._note_discarded_rolls(found, left, reached)

    def _end_amendment(self, origin: int, target: int) -> None:
        if self._unfinished:
            self._note_discarded_rolls(
                self._unfinished, *steps_between(self._fight, origin, target)
            )
        self._unfinished = None

    def _note_discarded_rolls(self, found: Finding, left: list[Step], reached: list[Step]) -> None:
        """Record the rolls that a move discards. Dice that match at both ends do not count."""
        kept = {(key, roll.dice) for key, roll in self._rolls(reached)}
        for key, roll in self._rolls(left):
            if (key, roll.dice) not in kept:
                found.discarded.append(Discarded(roll))
                self._awaited.setdefault(_unsalted(key), []).append((key, found.discarded[-1]))
        rollers = {it.roll.roller for it in found.discarded} & self._cast
        found.who = tuple(sorted({*found.who, *rollers}))
        self._replace(reached)

    def _replace(self, steps: list[Step]) -> None:
        wanted = (
            it for it in steps if any(_unsalted(r.key) in self._awaited for r in rolls_in(it))
        )
        for key, roll in self._rolls(wanted):
            for old_key, discarded in self._awaited.pop(_unsalted(key), ()):
                discarded.replace(roll, same_key=key.by_id == old_key.by_id)

    def _rolls(self, steps: Iterable[Step]) -> Iterator[tuple[DiceKey, Roll]]:
        return (roll for step in steps for roll in self._copy.rolls(step))


def _unsalted(key: DiceKey) -> DiceKey:
    return key.by_id._replace(salt="")


def newcomers(step: Step) -> list[str]:
    return [it.recruit.sheet.name for it in step.events if isinstance(it, e.CharacterAdded)]

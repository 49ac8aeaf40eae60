"""The remarks shown beside the frames, each with what has become of its step."""

from collections.abc import Iterator, Sequence

from attrs import evolve, fields, frozen

from eventsrc.encounter import Encounter
from eventsrc.log.entries import Remark, Step
from eventsrc.names import listed, titled
from projections.frames.beats import Beat
from projections.frames.camera import Camera
from projections.frames.secrets import Secrets
from projections.history import late_reactions
from projections.history.between import amendment_noun
from projections.history.disputes import FATES, VERDICTS, Dispute, disputes_on
from projections.history.versions import InPlay, taken_back
from projections.history.what_ifs import on_show

# Players get this instead of an amendment's own text, which holds a command and the ARC's reason.
_AMENDED = "The past was changed here. What followed was decided again, with the same dice."
_TAKEN_OUT = f"The step was taken out. {_AMENDED}"
_TAKEN_BACK = "Since then, the {} was taken back."
_HOW = {
    "replace": "This step was changed",
    "insert": "A step was added after this one",
    "drop": "A step was taken out here",
}
_REACTED = "{}. The action was decided again, with the same dice."


@frozen
class Note:
    number: int
    entry: int  # The step that it stands beside.
    kind: str
    author: str
    text: str
    verdict: str
    dispute: int  # For a ruling, what it settles.
    about: int  # The first number of the step that it is about, which may be gone.
    heading: str
    since: str = ""  # What has become of that step, if anything.
    was: tuple[str, ...] = ()  # For a dispute or an amendment, the lines that were removed.
    now: tuple[str, ...] = ()  # The lines that replaced them.
    what_if: int = 0  # For a dispute: the entry of its what-if, while the table is shown one.


class Notes:
    """Builds notes. Players get only disputes, rulings, amendments and late reactions."""

    def __init__(self, secrets: Secrets | None) -> None:
        self._secrets = secrets
        self._told: dict[int, list[Beat]] = {}  # Cached, as a live table asks after every step.

    def up_to(self, fight: Encounter, at: int) -> list[Note]:
        """List the notes in the order written, but with each ruling after its dispute."""
        today = InPlay(fight)
        shown = today if at == fight.head else InPlay(fight, at)
        found = []
        for note, about in (*self._disputes(fight, today), *self._others(fight, today)):
            beside = shown.entry_of(about) or shown.entry_of(fight.step(note.entry))
            if beside or self._secrets is None:  # The ARC sees every branch.
                found.append(evolve(note, entry=beside or about.number))
        return sorted(found, key=lambda note: (note.dispute or note.number, note.number))

    def _disputes(self, fight: Encounter, today: InPlay) -> Iterator[tuple[Note, Step]]:
        shown = on_show(fight)
        for dispute in disputes_on(fight, today):
            about = fight.step(dispute.remark.about)
            note = self._note(dispute.remark, dispute.entry, dispute.remark.about_number)
            if shown and shown.what_if and shown.what_if.dispute == note.number:
                note = evolve(note, what_if=shown.number)
            yield self._with_changes(fight, note, dispute), about
            for ruling in dispute.rulings:
                made = self._note(ruling, note.entry, note.about)
                yield evolve(made, dispute=note.number, heading=VERDICTS[ruling.verdict]), about

    def _others(self, fight: Encounter, today: InPlay) -> Iterator[tuple[Note, Step]]:
        for remark in fight.remarks():
            if remark.kind == "amendment":
                note = self._note(remark, today.nearest(remark.about), remark.about_number)
                yield self._amendment(fight, today, remark, note), fight.step(remark.about)
            elif self._secrets is None and remark.kind in ("note", "bookmark"):
                # A remark on an answer that was taken back moves to its command.
                command = fight.action(remark.about)[0]
                about = fight.step(remark.about)
                beside = command if today.entry_of(command) else about
                yield self._note(remark, beside.number, remark.about_number), about

    def _amendment(self, fight: Encounter, today: InPlay, remark: Remark, note: Note) -> Note:
        undone = taken_back(fight, today, remark)
        if remark.late:
            note = self._late_reaction(fight, remark, note)
        elif self._secrets is not None:
            note = evolve(note, text=f"Step {note.about} was amended." if undone else _AMENDED)
            if not undone:
                note = self._for_players(fight, today, remark, note)
        elif remark.how:
            note = self._in_plain_words(fight, remark, note)
        else:  # An older release kept only the typed line.
            note = evolve(note, text=_AMENDED)
        since = _TAKEN_BACK.format(amendment_noun(remark)) if undone else ""
        return evolve(note, since=since)

    def _late_reaction(self, fight: Encounter, remark: Remark, note: Note) -> Note:
        """Describe a late reaction.

        Players are told only of a player's own, and never of a character with secrets.
        """
        call, told = late_reactions.added_by(fight, remark), "Somebody reacted late"
        note = evolve(note, heading="Late reaction")
        if self._secrets is None:
            text = _REACTED.format(late_reactions.told(call) if call else told)
            return evolve(note, text=f"{text} {remark.why}".strip())
        if remark.role == "player":
            secrets = self._secrets.at(remark.about_number)
            if call and not {call.who, call.parts[1]} & secrets.unnumbered:
                told = secrets.throughout(late_reactions.told(call))
            elif remark.seat:
                told = f"{remark.seat} reacted late"
        return evolve(note, kind="reaction", text=_REACTED.format(told))

    def _for_players(self, fight: Encounter, today: InPlay, remark: Remark, note: Note) -> Note:
        """Describe an amendment for players: only its new lines, as an undo would hide the old."""
        if remark.how == "drop":
            seen = self._beats(fight, [fight.step(remark.about)])
            return evolve(note, text=_TAKEN_OUT) if seen else note
        entries = filter(None, map(today.entry_of, _put_in(fight, remark)))
        new = [step for entry in entries for step in today.action(entry) if step.amendment]
        old = [it for step in new for it in _version_before(fight, step, remark)]
        changed = _compared(note, self._beats(fight, old), self._beats(fight, new))
        return evolve(note, now=changed.now)

    def _in_plain_words(self, fight: Encounter, remark: Remark, note: Note) -> Note:
        """Describe an amendment from its steps, since the remark's own text is a shell command."""
        old = [] if remark.how == "insert" else [fight.step(remark.about)]
        new = [] if remark.how == "drop" else _put_in(fight, remark)
        values = listed(_changed_values(old[0], new[0])) if old and new else ""
        text = f"{_HOW[remark.how]}{f': {values}' if values else ''}. {remark.why}".strip()
        return _compared(evolve(note, text=text), self._beats(fight, old), self._beats(fight, new))

    def _note(self, remark: Remark, entry: int, about: int) -> Note:
        author, text = remark.author, remark.text
        # A player's own words are not masked, or they could find hidden names by guessing.
        if self._secrets is not None and remark.role == "arc":
            author, text = self._secrets.masked(author), self._secrets.masked(text)
        kind = remark.kind
        return Note(
            remark.number, entry, kind, author, text, remark.verdict, 0, about, kind.title()
        )

    def _with_changes(self, fight: Encounter, note: Note, dispute: Dispute) -> Note:
        if (fate := dispute.fate) == "unchanged":
            return note
        # Players must not be able to read an abandoned step by disputing it.
        if self._secrets is not None and not dispute.was_in_play:
            return evolve(note, since=FATES["gone"] if fate == "gone" else "")
        before, after = self._beats(fight, dispute.was), self._beats(fight, dispute.now)
        if self._secrets is not None and fate != "gone" and before == after:
            return note  # All that changed is secret.
        return _compared(evolve(note, since=FATES[fate]), before, after)

    def _beats(self, fight: Encounter, action: Sequence[Step]) -> list[Beat]:
        """Narrate an action through a Camera, so that it is masked like any frame."""
        camera = Camera(self._secrets)
        for step in action:
            if step.number not in self._told:
                self._told[step.number] = list(camera.shoot(fight, step).beats)
        return [beat for step in action for beat in self._told[step.number]]


def _compared(note: Note, before: Sequence[Beat], after: Sequence[Beat]) -> Note:
    was, now = ([beat.text for beat in it if not beat.minor] for it in (before, after))
    return evolve(
        note,
        was=tuple(text for text in was if text not in now),
        now=tuple(text for text in now if text not in was),
    )


def _put_in(fight: Encounter, remark: Remark) -> list[Step]:
    """Return the step that an amendment inserted or replaced, if any."""
    for step in late_reactions.written_by(fight, remark):
        if remark.how == "insert" or step.first_number == remark.about_number:
            return [step]
    return []


def _version_before(fight: Encounter, step: Step, remark: Remark) -> list[Step]:
    """A step as it was before an amendment, if it was there."""
    while step.number > remark.number:
        if not 0 < step.copy_of < step.number:
            return []
        step = fight.step(step.copy_of)
    return [step]


def _changed_values(old: Step, new: Step) -> list[str]:
    """The numbers that differ between two commands of one kind. The story tells the rest."""
    if type(old.command) is not type(new.command):
        return []
    names = (it.name for it in fields(type(old.command)))
    values = ((it, getattr(old.command, it), getattr(new.command, it)) for it in names)
    return [
        f"{titled(name)} {was} to {now}"
        for name, was, now in values
        if was != now and type(was) is type(now) is int
    ]

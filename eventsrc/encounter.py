"""The Encounter class, through which every write to a fight goes."""

import os
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from attrs import evolve

from eventsrc.commands import Answer, Command, Create
from eventsrc.commands.extras import Call, Extras, Proposal, Reaction
from eventsrc.commands.notation import read_answer, read_extras
from eventsrc.engine import resolve
from eventsrc.engine.decision import Decider, Decision, Submission, step_after, validate_proposal
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Event, QuestionAsked
from eventsrc.log import codec, earlier_answers, head, remarks, requests, seats, standing, what_ifs
from eventsrc.log.database import Database
from eventsrc.log.draft import drafting
from eventsrc.log.entries import Entry, HeadMove, Remark, Step, Verdict, WhatIf, Writer
from eventsrc.log.head import Stride
from eventsrc.log.own_acts import Act
from eventsrc.log.timeline import Fold, events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.standing import Version
from eventsrc.record import Record

if TYPE_CHECKING:
    from eventsrc.amend.amendment import Amended, Amendment
    from eventsrc.amend.later_steps import Remedy
    from eventsrc.amend.open_reactions import Candidates
    from eventsrc.amend.reaction import Open

StrPath = str | os.PathLike[str]


class Encounter(Record):
    """A fight in a file. It keeps no state between calls, so a refusal leaves nothing behind."""

    def __init__(self, database: Database, fold: Fold, author: str | None) -> None:
        """Use `create` or `open`."""
        super().__init__(database, fold)
        self._writer = Writer(author or os.environ.get("DBU_AUTHOR") or "ARC")

    @classmethod
    def create(
        cls,
        path: StrPath,
        fold: Fold,
        scenario: Create,
        *,
        seed: str | None = None,
        author: str | None = None,
        line: str = "",
        then: "Callable[[Encounter], None] | None" = None,
    ) -> Self:
        """Begin a new file. A `seed` makes the dice repeatable, for tests and demos.

        `then` may add entries. The file appears with all of them, or not at all.
        """
        secret = os.urandom(32) if seed is None else sha256(os.fsencode(seed)).digest()
        scenario = evolve(scenario, seed_hash=sha256(secret).digest())
        submission = Submission(codec.checked(scenario, Create), Extras(), line)
        with (
            drafting(Path(path)) as draft,
            closing(Database.create(draft)) as database,
            database.transaction(),
        ):
            drafted = cls(database, fold, author)
            drafted._chain.begin(secret)
            # Mix random bytes into the hash chain. Without them, a player who guessed the seed
            # could rebuild the chain, and test guesses at a sealed wager against its receipt.
            drafted._writer = drafted._writer._replace(key=os.urandom(16))
            state = Battlefield()
            decision = Decider(fold, secret).decide(state, [submission])
            drafted._take_step(None, decision, state, 0, dry_run=False)
            if then:
                drafted._writer = drafted._writer._replace(key=b"")
                then(drafted)
        return cls.open(path, fold, author=author)

    @classmethod
    def open(cls, path: StrPath, fold: Fold, *, author: str | None = None) -> Self:
        return cls(Database.open(Path(path)), fold, author)

    @property
    def author(self) -> str:
        return self._writer.author

    @contextmanager
    def crediting(self, writer: Writer) -> Iterator[None]:
        """Credit the entries written inside the block to this writer."""
        usual, self._writer = self._writer, writer
        try:
            yield
        finally:
            self._writer = usual

    def transaction(self, *, keep: bool = True) -> AbstractContextManager[None]:
        """Store everything done in the block, or nothing. With `keep` false, always roll back."""
        return self._database.transaction(keep=keep)

    def transaction_within(
        self, seconds: float, *, keep: bool = True
    ) -> AbstractContextManager[None]:
        """Like `transaction`, but wait at most `seconds` for another writer."""
        return self._database.transaction(keep=keep, wait=seconds)

    def execute(
        self,
        command: Command,
        *,
        why: str = "",
        force: bool = False,
        answers: Iterable[str] = (),
        rolls: Iterable[str] = (),
        rerolls: Iterable[str] = (),
        bonuses: Iterable[str] = (),
        traits: Iterable[str] = (),
        dry_run: bool = False,
        line: str = "",
    ) -> Step:
        """Decide a command and store it as one step. The keywords are those of the shell."""
        extras = read_extras(why, force, answers, rolls, rerolls, bonuses, traits)
        return self.play(Proposal(command, extras, line, read_answer), dry_run=dry_run)

    def play(self, proposal: Proposal, *, dry_run: bool = False) -> Step:
        """Like `execute`, but with the extras already parsed."""
        with self._writing(dry_run):
            step = self._play(proposal, dry_run=dry_run)
            while not dry_run and (repeated := self._repeat_an_answer(step)):
                step = evolve(
                    repeated, warnings=(*dict.fromkeys(step.warnings + repeated.warnings),)
                )
            return step

    def _repeat_an_answer(self, step: Step) -> Step | None:
        """Reuse the answer that the open question had before its command was amended, if any."""
        if not (isinstance(step.command, Answer) and isinstance(step.events[-1], QuestionAsked)):
            return None
        unit = self._timeline.unit(step.number)
        if not unit[0].copy_of:
            return None
        start, _ = self._timeline.load(unit[0].parent)
        so_far = self._decider(False).decide(start, [*map(Submission.of, unit)], events_of(unit))
        for earlier in earlier_answers.for_open_question(self._timeline, unit, so_far.latest_roll):
            with suppress(Refused, Malformed), self.crediting(Writer.of(earlier.step)):
                proposal = Proposal(earlier.answer, earlier.extras, earlier.line)
                return self._play(proposal, dry_run=False)
        return None

    def is_repeated(self, step: Step) -> bool:
        """Whether this answer was carried over from an earlier version of its command."""
        return earlier_answers.is_repeated(self._timeline, step)

    def _play(self, proposal: Proposal, *, dry_run: bool, absent: Collection[str] = ()) -> Step:
        with self._writing(dry_run):
            last = self._chain.last()
            state, folded = self._timeline.load(last.head)
            submission = validate_proposal(proposal, state)
            decider = self._decider(dry_run, supposing=dry_run)
            if not isinstance(submission.command, Answer):
                decision = decider.decide(state, [submission])
                return self._take_step(last, decision, state, folded, dry_run=dry_run)
            earlier = self._timeline.unit(last.head)
            if self._writer.role == "player" and any(step.extras.force for step in earlier):
                choice = Call(submission.command.who, submission.command.option)
                submission = submission._replace(extras=submission.extras.held_to_the_rules(choice))
            if self._writer.role == "player" and submission.extras.rolls and earlier[0].copy_of:
                typed = earlier_answers.typed_rolls(self._timeline, earlier)
                if any(it[:2] in typed for it in submission.extras.rolls):
                    raise Refused("Those dice were already rolled, and their faces stand.")
            answering = decider.without(absent, earlier) if absent else decider
            answered = answering.answer(
                self._timeline.load(earlier[0].parent)[0], earlier, submission
            )
            if answered is None:
                from eventsrc.amend.amendment import answer_anew

                return answer_anew(self._timeline, decider, self._writer, earlier, submission)
            self._timeline.fold(state, answered.events)
            return self._take_step(last, answered, state, folded, dry_run=dry_run)

    def suppose(self, state: Battlefield, proposal: Proposal) -> Step:
        """Dry-run a command on the given Battlefield.

        An answer continues a recorded command, so it starts from the recorded state. `state` then
        only says who has fled and is no longer in the way.
        """
        if isinstance(proposal.command, Answer):
            moves = state.question and state.question.kind in ("collision", "bounce", "ice")
            fled = [name for name, who in state.characters.items() if who.status == "fled"]
            return self._play(proposal, dry_run=True, absent=fled if moves else ())
        submission, state = validate_proposal(proposal, state), state.copy()
        decision = self._decider(True, supposing=True).decide(state, [submission])
        return self._take_step(self._chain.last(), decision, state, 0, dry_run=True)

    def trials(
        self, on: Battlefield | None = None, *, until_the_dice: bool = False
    ) -> Callable[[Proposal], list[Event]]:
        """Return a function that dry-runs commands, loading the state only once.

        With `until_the_dice`, any command but an answer stops at its first roll, by which time its
        costs are paid.
        """
        from eventsrc.engine.trials import Trials

        state, decider = on or self.state_at(), self._decider(True, supposing=True)
        trials = Trials(decider, state, until_the_dice=until_the_dice)

        def attempt(proposal: Proposal) -> list[Event]:
            if isinstance(proposal.command, Answer):
                return list(self.suppose(state, proposal).events)
            return trials.events(proposal)

        return attempt

    def undo(self, times: int = 1, *, by: Stride = "step", why: str = "") -> HeadMove:
        """Take back steps, whole commands with their answers ("action"), or turns."""
        with self.transaction():
            target = head.undo_target(self._timeline, self.head, times, by)
            return self._append(
                head.move_head(self._chain.last(), "undo", target, self._writer, why)
            )

    def undo_to(self, step: int, *, why: str = "") -> HeadMove:
        """Take back every step after this one. Unlike `rewind`, it is recorded as an undo."""
        with self.transaction():
            target = self.step(step).number
            return self._append(
                head.move_head(self._chain.last(), "undo", target, self._writer, why)
            )

    def redo(self) -> HeadMove:
        with self.transaction():
            return self._append(head.move_back(self._timeline, self._writer))

    def rewind(self, entry: int, *, why: str = "") -> HeadMove:
        """Go to any entry, on any branch."""
        with self.transaction():
            target = self.step(entry).number
            return self._append(
                head.move_head(self._chain.last(), "rewind", target, self._writer, why)
            )

    def amend(
        self,
        amendment: "Amendment",
        remedies: "Mapping[int, Remedy] | None" = None,
        *,
        dry_run: bool = False,
    ) -> "Amended":
        """Change the past. On Stuck nothing is written: try again with each conflict's Remedy."""
        from eventsrc.amend.amendment import amend  # Imported late for a faster start.

        with self._writing(dry_run):
            decider = self._decider(dry_run)
            return amend(self._timeline, decider, self._writer, amendment, remedies or {})

    def react(self, reaction: Reaction, *, dry_run: bool = False) -> "Amended":
        """Amend the latest action to hold a late reaction. Refused if it would change nothing."""
        from eventsrc.amend.reaction import react

        with self._writing(dry_run):
            return react(self._timeline, self._decider(dry_run), self._writer, reaction)

    def late_reactions(
        self, who: str, own: Container[str] | None = None, among: "Candidates | None" = None
    ) -> "list[Open]":
        """List the reactions that `react` would accept from a character now.

        Given a seat's `own` characters, each says whether that seat needs the ARC's leave.
        """
        from eventsrc.amend.open_reactions import open_to

        among = among or self.reaction_candidates([who])
        return list(open_to(self._timeline, self._decider(True), among, who, own))

    def reaction_candidates(self, cast: Iterable[str]) -> "Candidates":
        """The part of `late_reactions` that several characters can share, until the head moves."""
        from eventsrc.amend.open_reactions import candidates

        return candidates(self._timeline, self._decider(True), cast)

    def needs_leave(self, reaction: Reaction, own: Container[str]) -> bool:
        """Whether the seat that plays `own` must ask the ARC first. It refuses as `react` does."""
        return self.try_reaction(reaction, own).needs_leave

    def try_reaction(self, reaction: Reaction, own: Container[str] = ()) -> "Open":
        """Dry-run a late reaction of the seat that plays `own`."""
        from eventsrc.amend.reaction import try_for_seat

        return try_for_seat(self._timeline, self._decider(True), reaction, own)

    def request_statuses(self) -> dict[int, requests.Status]:
        """Map the entry of each request to what has become of it."""

        def applies(request: Remark) -> bool:
            from eventsrc.amend.open_requests import still_applies

            return still_applies(self._timeline, self._decider(True), request)

        return requests.statuses(self._timeline, applies)

    def waiting_requests(self) -> list[Remark]:
        status = self.request_statuses()
        return [it for it in self.remarks() if status.get(it.number) == "waiting"]

    def act_to_take_back(self, request: Remark) -> Act:
        """What a waiting takeback is about."""
        act = requests.act_to_take_back(self._timeline, request)
        if act is None:
            raise Refused("That step is no longer part of the fight.")
        return act

    def remark(
        self,
        kind: Literal["note", "dispute", "ruling", "bookmark"],
        about: int,
        text: str,
        verdict: Verdict = "",
        *,
        stands_on: str | None = None,
    ) -> Remark:
        """Attach words to an entry. A ruling is about a dispute; a bookmark's text is its name.

        `stands_on` is a rule's id, and makes a ruling that rule's standing ruling.
        """
        if stands_on is not None and kind != "ruling":
            raise Malformed("Only a ruling can be made standing.")
        if kind not in ("note", "dispute", "ruling", "bookmark"):
            raise Malformed("A remark is a note, a dispute, a ruling or a bookmark.")
        with self.transaction():
            made = remarks.make(self._timeline, kind, about, text, self._writer, verdict)
            if stands_on is not None:
                made = standing.of_ruling(self._timeline, made, stands_on, self.path.name)
            self._chain.append(made)
            return made

    def make_standing(self, rule: str, text: str, *, withdraw: bool = False) -> Remark:
        """Make, revise or withdraw a rule's standing ruling, without a dispute."""
        with self.transaction():
            timeline, source = self._timeline, self.path.name
            made = standing.make(timeline, rule, text, self._writer, source, withdraw=withdraw)
            self._chain.append(made)
            return made

    def copy_standing(self, version: Version) -> Remark:
        """Store a version that was made in another file of the campaign."""
        with self.transaction():
            self._chain.append(made := standing.holding(self._timeline, version, self._writer))
            return made

    def record(
        self, kind: requests.Kind, about: int, why: str = "", wish: requests.Wish = None
    ) -> Remark:
        """Store a seat's request, the ARC's answer to one, or the start or end of a pause."""
        with self.transaction():
            made = requests.make(self._timeline, kind, about, why, self._writer, wish)
            self._chain.append(made)
            return made

    def show_what_if(self, about: int, what_if: WhatIf) -> Remark:
        """Record that the table is shown another version of a step, and of all that followed."""
        with self.transaction():
            self._chain.append(made := what_ifs.show(self._timeline, about, what_if, self._writer))
            return made

    def take_down_what_if(self) -> Remark:
        with self.transaction():
            self._chain.append(made := what_ifs.take_down(self._timeline, self._writer))
            return made

    def give_seat(self, name: str, characters: Iterable[str]) -> Remark:
        with self.transaction():
            state = self.state_at()
            given = [state.id_of(resolve.character(word, state)) for word in characters]
            self._chain.append(made := seats.give(self._timeline, name, given, self._writer))
            return made

    def remove_seat(self, name: str) -> Remark:
        with self.transaction():
            self._chain.append(made := seats.remove(self._timeline, name, self._writer))
            return made

    def _append(self, move: HeadMove) -> HeadMove:
        self._chain.append(codec.checked(move, HeadMove))
        return move

    def _writing(self, dry_run: bool) -> AbstractContextManager[None]:
        """Take the write lock, except for a dry run, which must work on a read-only file."""
        return nullcontext() if dry_run else self.transaction()

    def _decider(self, dry_run: bool, *, supposing: bool = False) -> Decider:
        return Decider(self._timeline.fold, self._chain.seed(), dry_run, supposing)

    def _take_step(
        self,
        last: Entry | None,
        decision: Decision,
        after: Battlefield,
        folded: int,
        *,
        dry_run: bool,
    ) -> Step:
        [(submission, events)] = decision.parts
        step = step_after(last, self._writer, submission, events, after, decision.warnings)
        step, body = codec.checked_with_bytes(step, Step)
        if not dry_run:
            self._timeline.append(step, after, folded, body)
        # The codec's check turned each `Worded` into a plain string, so restore the originals for
        # the page.
        return evolve(step, warnings=decision.warnings)

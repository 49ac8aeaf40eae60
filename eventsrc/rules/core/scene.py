"""What a rule works with: the state, and the means to emit, roll, ask and refuse.

The Scene only stores declarations. `questions` acts on the replies, and `triggers` on the traits.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from attrs import evolve, fields

from eventsrc.commands import Answer, Command
from eventsrc.commands.extras import Bonus, Call, Extras, Reply
from eventsrc.errors import Refused
from eventsrc.events import Event, KiSpent, QuestionAsked, Rolled, RuleWaived
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.dice import AGAIN, BegunRoll
from eventsrc.model.question import Question
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.model.trait import Trait
from eventsrc.names import titled
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.dice_source import DiceSource, with_bonuses
from eventsrc.rules.tables import adversaries, book, holdings, ki
from eventsrc.rules.tables.moment import NO_MOMENT, Held, Moment
from eventsrc.worded import Worded, plainly

Vet = Callable[[Reply], object]  # Raises if the reply could not be carried out; emits nothing.
Futile = Callable[[Reply], object]  # True of a reply that would change nothing; emits nothing.
_SEEN_BY_ALLIES = ("attack", "targeted", "hurt")  # Each is followed by its `ally-` trigger.


class Given(NamedTuple):
    """An answer that came as a step of its own."""

    answer: Answer
    extras: Extras
    source: str = ""  # If its faces were for a roll with dice of its own, no other takes them.
    stored: bool = False


class Signal(NamedTuple):
    """A trigger point: something has happened that a character's traits may respond to."""

    when: str
    who: str
    moment: Moment = NO_MOMENT
    rows: tuple[Held, ...] | None = None  # None means all that they have when it fires.
    late: bool = False  # The second pass, for traits that depend on the outcome.
    cause: int | None = None


class Scene:
    def __init__(
        self,
        state: Battlefield,
        fold: Callable[[Battlefield, Iterable[Event]], object],
        dispatch: Callable[["Scene", Command], None],
        handle_signal: Callable[["Scene", Signal], bool],
        ask: Callable[["Scene", Question, Vet | None], Reply],
        dice: DiceSource,
        extras: Extras,
        answers: Sequence[Given] = (),
        *,
        supposing: bool = False,
    ) -> None:
        self.state = state
        self.events: list[Event] = []
        self.pending_steadfast: dict[
            str, tuple[int, int]
        ] = {}  # By name: thresholds before, and the loss.
        self.moment = NO_MOMENT
        self.signals: list[Signal] = []  # Waiting for the next `flush_signals`.
        self.calls: list[Call] = []  # Optional traits that are declared, and not yet used.
        # The other rows of a declared trait that has acted. Each may still act once.
        self.called_rows: tuple[tuple[str, Trait], ...] = ()
        self.trait_targets: tuple[tuple[Call, str], ...] = ()  # Those chosen for declared traits.
        self.acting_traits: list[tuple[str, Trait]] = []  # Rows in progress, outermost first.
        self.answers = dict(enumerate(answers))  # Answers that no question has used yet.
        self.cuts: list[tuple[int, int]] = []  # Pairs of answer index and next event index.
        self.ahead: list[Reply] = []  # Declared with the command, and not yet used.
        self.dropped: list[Reply] = []  # Declared replies that their question rejected.
        self.hindered: tuple[tuple[Call, str], ...] = ()  # What was set aside, and why.
        self.supposing = supposing
        self.probing = False  # A reply is only being tried, so a waiver is not recorded.
        self._forced = False
        self._strict: tuple[Call, ...] = ()  # Declarations that `--force` does not cover.
        self._held_to_the_rules = False  # One of those is being carried out.
        self._dice_source = ""
        self._places: dict[tuple[tuple[str, str], str], int] = defaultdict(int)  # Rolls so far.
        self.latest_roll = BegunRoll()
        self.out_of_sequence = False
        self._handle_signal = handle_signal
        self._ask = ask
        self._fold = fold
        self._dispatch = dispatch
        self._dice = dice
        self._favours: dict[tuple[str, str], Working] = {}
        self._causes: tuple[int, ...] = ()
        self._house_row = "", self._causes  # The house rule that is acting, and where it began.
        self.add_extras(extras)

    @property
    def rules(self) -> book.Rulebook:
        """The book's rules, with this fight's house rules over them."""
        return book.of(self.state)

    def emit(self, event: Event, rule: str) -> int:
        if len(self.events) >= limits.EVENTS or len(self._causes) > limits.CHAIN:
            raise Refused("That sets off more than one command can hold. Do it in smaller steps.")
        event = evolve(event, rule=str(rule), cause=self._causes[-1] if self._causes else None)
        if self.state.house:
            event = evolve(event, house=self._house_rules_of(event))
        self._fold(self.state, (event,))
        self.events.append(event)
        return len(self.events) - 1

    def _house_rules_of(self, event: Event) -> tuple[str, ...]:
        """List an event's house rules: its own, the one acting, and any that switch its rule."""
        name, causes = self._house_row
        acting = [name] if name and causes == self._causes else []
        rules = self.state.house.rules
        switching = [it.name for it in rules if it.rule == event.rule and it.row and it.row.switch]
        return tuple(dict.fromkeys((*event.house, *acting, *switching)))

    def by_house_rule(self, name: str) -> "_Within":
        """Credit to a house rule, if one is named, what is directly emitted inside."""
        return _Within(self, "_house_row", (name, self._causes))

    def because(self, event: Event, rule: str) -> "_Within":
        """Emit an event, and make it the cause of all that happens inside."""
        return self.following(self.emit(event, rule))

    def following(self, cause: int) -> "_Within":
        return _Within(self, "_causes", (*self._causes, cause))

    def perform(self, command: Command, *kinds: str) -> None:
        """Perform an Out-of-Sequence Maneuver. `kinds` labels it if it is an attack."""
        was, self.out_of_sequence = self.out_of_sequence, True
        try:
            with self.during(NO_MOMENT.knowing(kind=kinds)):
                self._dispatch(self, command)
        finally:
            self.out_of_sequence = was

    def unless_refused(self, deed: Callable[[], object]) -> Refused | None:
        """Try `deed`. If it is refused, roll the state back and return the refusal.

        A rollback replaces the Character objects, so look them up again. After a roll or a question
        no rollback is possible, and the refusal is raised.
        """
        state, count = self.state.copy(), len(self.events)
        called_rows = self.called_rows
        waiting = self.signals[:], self.calls[:], self.ahead[:], self.acting_traits[:]
        shaken, hindered, warnings = (
            self.pending_steadfast.copy(),
            self.hindered,
            len(self._dice.warnings),
        )
        try:
            deed()
        except Refused as refusal:
            if any(isinstance(it, Rolled | QuestionAsked) for it in self.events[count:]):
                raise
            for field in fields(Battlefield):
                setattr(self.state, field.name, getattr(state, field.name))
            self.signals, self.calls, self.ahead, self.acting_traits = waiting
            self.pending_steadfast, self.hindered = shaken, hindered
            self.called_rows = called_rows
            del self.events[count:], self._dice.warnings[warnings:]
            return refusal
        return None

    def during(self, moment: Moment) -> "_Within":
        return _Within(self, "moment", moment)

    def trigger(
        self,
        when: str,
        who: Character,
        moment: Moment | None = None,
        *,
        late: bool = False,
        rows: Iterable[Held] | None = None,
    ) -> bool:
        """Trigger their traits now. Return True if one asks for a reroll."""
        moment = moment or self.moment
        own = tuple(holdings.held(self.rules, who, when, moment) if rows is None else rows)
        again = bool(own) and self._handle_signal(self, Signal(when, who.name, moment, own, late))
        if when in _SEEN_BY_ALLIES:
            self._handle_signal(self, Signal(f"ally-{when}", who.name, moment, late=late))
        return again

    def later(
        self, when: str, who: Character, moment: Moment, rows: Iterable[Held] | None = None
    ) -> None:
        """Like `trigger`, but deferred until the next `flush_signals`."""
        own = None if rows is None else tuple(it for it in rows if it.trait.when == when)
        has_rows = (
            who.sheet.traits
            or who.sheet.gear
            or who.conditions
            or who.effects
            or self.rules.for_everyone
        )
        if own or (own is None and has_rows):
            self.signals.append(Signal(when, who.name, moment, own, cause=len(self.events) - 1))
        if when in _SEEN_BY_ALLIES:
            self.signals.append(
                Signal(f"ally-{when}", who.name, moment, cause=len(self.events) - 1)
            )

    def flush_signals(self) -> None:
        while self.signals:
            self._handle_signal(self, self.signals.pop(0))

    def check_calls(self) -> None:
        if self.calls:
            self._handle_signal(self, Signal("called", "", self.moment))

    @property
    def engine_has_rolled(self) -> bool:
        """Whether the engine has rolled. After that, a refusal would leak unrecorded dice."""
        dice = (die for event in self.events if isinstance(event, Rolled) for die in event.dice)
        return any(die.origin != "table" for die in dice)

    def favouring(self, who: Character, purpose: str, bonus: Working) -> "_Within":
        """Add a bonus to each such roll that is made inside."""
        return _Within(self, "_favours", {**self._favours, (who.name, purpose): bonus})

    def remind(self, text: str) -> None:
        """Tell the ARC of something that is left to them, once."""
        if text not in self._dice.warnings:
            self._dice.warnings.append(text)

    @property
    def forced(self) -> bool:
        return self._forced and not self._held_to_the_rules

    def carrying_out(self, who: str, declared: str) -> "_Within":
        """Carry out an answer, reaction or trait. If a seat added it, no limit is waived inside."""
        return _Within(self, "_held_to_the_rules", (who, declared) in self._strict)

    def spell_out(self, call: Call, name: str) -> None:
        """Mark a trait's full name as not covered by `--force`, if its abbreviation was marked."""
        if call in self._strict:
            self._strict += (Call(call.who, name),)

    def with_own_dice(self, source: str) -> "_Within":
        """Key the rolls made inside by `source`, so that no unrelated roll moves their dice."""
        return _Within(self, "_dice_source", source)

    def rolling_again(self, kind: str, first: Rolled, causes: Iterable[str]) -> "_Within":
        """Give a reroll of `first` its own dice, so that later rolls keep theirs.

        `causes` are the traits or the rule that can cause it, which identify it in the record.
        """
        about, own = first.key[1:3], self._dice_source
        place = self._places[about, own]
        source = f"{AGAIN}{kind}:{place}:{own}"
        self._dice.begin_reroll(about, source, causes)
        return self.with_own_dice(source)

    def require(self, holds: object, rule: str, limit: str) -> None:
        """Refuse unless a limit of the rules is met, or the ARC waives it."""
        if holds:
            return
        if not self.forced:
            raise Refused(limit, rule=rule, waivable=True)
        if not self.probing:
            self.emit(RuleWaived(str(limit)), rule)

    def vet(self, pool: DicePool, times: int = 1) -> None:
        """Check the faces given for a roll that earlier dice may or may not lead to."""
        self._dice.vet(pool, times)

    def faces_given(self, who: str, purpose: str) -> deque[tuple[int, ...]]:
        return self._dice.given(who, purpose)

    def with_bonuses(self, pool: DicePool) -> DicePool:
        return self._dice.with_bonuses(self.state, pool)

    def completed(self, pool: DicePool) -> DicePool:
        """Return the pool with its one-off bonuses and any bonus from `favouring`."""
        pool = self.with_bonuses(pool)
        favour = self._favours.get((pool.who, pool.purpose))
        return evolve(pool, modifiers=pool.modifiers + favour) if favour else pool

    def before_roll(self, pool: DicePool, keep: str, listening: Sequence[Trait]) -> None:
        """Marks where a roll and its rerolls begin, for the Scenes that work out odds.

        `keep` says which of two throws counts, and `listening` which rows read the result.
        """
        self._places[(pool.who, pool.purpose), self._dice_source] += 1

    def roll(self, pool: DicePool, rule: str) -> Rolled:
        pool = self.completed(pool)

        def modifier_at(natural: int, bonuses: Sequence[Bonus]) -> int:
            return with_bonuses(self.state, pool, bonuses).modifiers_at(natural).total

        self.latest_roll = BegunRoll(self._dice_source, modifier_at)
        answered = self.given_to(pool.who, f"roll:{pool.purpose}") is not None
        rolled = self._dice.roll(self.state, pool, self.ask, answered, self._dice_source)
        self.emit(rolled, rule)
        return rolled

    def pay(self, who: Character, cost: Working, wager: int = 0) -> None:
        spent = ki.spending(self.state, who, cost, wager)
        if spent.amount:
            shortfall = ki.shortfall(self.state, who, spent.amount)
            self.require(not shortfall, Rule.KI, shortfall)
            self.spend(who, spent)

    def spend(self, who: Character, spent: KiSpent) -> None:
        """Record a Ki cost. Narrative Stamina pays first."""
        stamina, rest = adversaries.stamina_first(who, Working(spent.terms))
        if stamina:
            self.emit(stamina, adversaries.RULE)
            spent = ki.lost(who, rest)
        if spent.amount:
            self.emit(spent, Rule.KI)

    def ask(self, question: Question, vet: Vet | None = None) -> Reply:
        """Return the declared, standing or later answer. With none, the step ends here."""
        return self._ask(self, question, vet)

    def add_extras(self, extras: Extras) -> None:
        self._forced |= extras.force
        self._strict += extras.strict
        self.ahead += extras.answers
        self.calls += extras.traits
        self._dice.add_extras(extras)

    def seek(self, who: str, *options: str, futile: Futile | None = None) -> list[Reply]:
        """Return the unused replies with these options. `who` is whose are wanted, or "" for all.

        Those that name nobody are among them. Rules read `ahead` only through this, so that
        a Survey can tell which late reactions are worth trying. Only a Survey calls `futile`.
        """
        if not self.ahead:
            return []
        fitting = (it for it in self.ahead if it.option in options)
        return [it for it in fitting if not who or it.who in ("", who)]

    def is_declared(self, call: Call) -> bool:
        """Whether an optional trait waits for its trigger. A Survey notes each such look."""
        return call in self.calls

    def given_to(self, who: str, topic: str) -> int | None:
        """Return the index in `answers` of their answer on this topic, if any."""
        own = self._dice_source
        for number, (answer, _, source, stored) in self.answers.items():
            if (answer.who, answer.topic) == (who, topic) and source in ("", own):
                about = who, topic.removeprefix("roll:")
                if source or not (stored and self._dice.needs_its_own_faces(about, own)):
                    return number
        return None

    def set_aside(self, declared: Call, named: str, hindrance: str) -> None:
        """Go on without a reaction or a trait that was declared, and say why."""
        self.hindered += ((declared, hindrance),)
        plain = f"{plainly(named)} was set aside. {plainly(hindrance)}"
        self.remind(Worded(f"{named} was set aside. {hindrance}", plain))

    def unused_calls(self) -> list[Call]:
        return [*(Call(it.who, it.option) for it in (*self.ahead, *self.dropped)), *self.calls]

    def unused(self) -> list[str]:
        """Return a warning for each declaration that was never used."""
        ahead = [
            Worded(
                f"--answer {it.option} was ignored: nobody had that choice.",
                plain=f"Nobody had the choice of {titled(it.option)}, so it was not used.",
            )
            for it in self.ahead
            if Call(it.who, it.option) not in dict(self.hindered)
        ]
        calls = [
            Worded(
                f"--trait {who}={name} was ignored: its moment never came.",
                plain=f"{who}'s {name} was not used: its moment never came.",
            )
            for who, name in self.calls
        ]
        return self._dice.unused() + ahead + calls


class _Within:
    """Sets an attribute of a Scene for the length of a `with` block."""

    __slots__ = ("_name", "_other", "_scene")

    def __init__(self, scene: Scene, name: str, value: object) -> None:
        self._scene, self._name, self._other = scene, name, value

    def __enter__(self) -> None:
        was = getattr(self._scene, self._name)
        setattr(self._scene, self._name, self._other)
        self._other = was

    def __exit__(self, *_: object) -> None:
        setattr(self._scene, self._name, self._other)

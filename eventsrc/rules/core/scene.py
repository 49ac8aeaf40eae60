"""What a rule works with: the state, and the means to emit, roll, ask and refuse."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from attrs import evolve, fields

from eventsrc.commands import Answer, Command
from eventsrc.commands.extras import Call, Extras, Reply
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Event, QuestionAnswered, QuestionAsked, Rolled, RuleWaived
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.question import OPTIONS, Question
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.names import folded, listed, quoted, titled
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.dice_source import DiceSource
from eventsrc.rules.tables import ki
from eventsrc.rules.tables.moment import CALM, Held, Moment

Vet = Callable[[Reply], object]  # Raises if the reply could not be carried out; emits nothing.

_TAKES = {
    "duel": " (a Counter Action, against 2 Energy Charges or a wager of 10(bT))",
    "power-flare": " (a Counter Action, and an Energy or Magic attack)",
    "cross-counter": " (a Counter Action, and an attack that reaches)",
}


class Awaiting(Exception):
    """A question has no answer yet, so the step ends here."""


class Given(NamedTuple):
    """An answer that came as a step of its own."""

    answer: Answer
    extras: Extras


class Signal(NamedTuple):
    """A trigger point: something has happened that a character's rows may answer."""

    when: str
    who: str
    moment: Moment = CALM
    rows: tuple[Held, ...] | None = None  # None: whatever they have now.
    late: bool = False  # The second pass, for rows that wait to see how it came out.
    cause: int | None = None


class Scene:
    def __init__(
        self,
        state: Battlefield,
        fold: Callable[[Battlefield, Iterable[Event]], object],
        dispatch: Callable[["Scene", Command], None],
        listen: Callable[["Scene", Signal], bool],
        dice: DiceSource,
        extras: Extras,
        answers: Sequence[Given] = (),
        *,
        supposing: bool = False,
    ) -> None:
        self.state = state
        self.events: list[Event] = []
        self.cuts: list[tuple[int, int]] = []  # Which of `answers` came in before which event.
        self.shaken: dict[str, tuple[int, int]] = {}  # Thresholds before a loss, and that loss.
        self.moment = CALM
        self.signals: list[Signal] = []  # Waiting for the next `catch_up`.
        self.calls: list[Call] = []  # Optional traits that are declared, and not yet used.
        self.acting_traits: list[tuple[str, str]] = []  # Those under way, outermost first.
        self._listen = listen
        self._fold = fold
        self._dispatch = dispatch
        self._dice = dice
        self._supposing = supposing
        self._favours: dict[tuple[str, str], Working] = {}
        self._answers = dict(enumerate(answers))
        self._ahead: list[Reply] = []
        self._set_aside: list[Reply] = []
        self._causes: list[int] = []
        self.forced = False
        self.out_of_sequence = False
        self._probing = False
        self._hear(extras)

    def emit(self, event: Event, rule: str) -> int:
        if len(self.events) >= limits.EVENTS or len(self._causes) > limits.CHAIN:
            raise Refused("That sets off more than one command can hold. Do it in smaller steps.")
        event = evolve(event, rule=str(rule), cause=self._causes[-1] if self._causes else None)
        self._fold(self.state, (event,))
        self.events.append(event)
        return len(self.events) - 1

    @contextmanager
    def because(self, event: Event, rule: str) -> Iterator[None]:
        """Emit an event, and make it the cause of all that happens inside."""
        with self.following(self.emit(event, rule)):
            yield

    @contextmanager
    def following(self, cause: int) -> Iterator[None]:
        self._causes.append(cause)
        try:
            yield
        finally:
            self._causes.pop()

    def perform(self, command: Command, *kinds: str) -> None:
        """An Out-of-Sequence Maneuver: one command inside another. `kinds`: of attack."""
        was, self.out_of_sequence = self.out_of_sequence, True
        try:
            with self.during(CALM.knowing(kind=kinds)):
                self._dispatch(self, command)
        finally:
            self.out_of_sequence = was

    def unless_refused(self, deed: Callable[[], object]) -> Refused | None:
        """Do it, or leave all as it was and give the refusal. Characters must be found anew.

        Once a die is rolled or a question asked there is no going back, and the refusal is raised.
        """
        state, count = self.state.copy(), len(self.events)
        waiting = self.signals[:], self.calls[:], self._ahead[:], self.acting_traits[:]
        shaken, warnings = self.shaken.copy(), len(self._dice.warnings)
        try:
            deed()
        except Refused as refusal:
            if any(isinstance(it, Rolled | QuestionAsked) for it in self.events[count:]):
                raise
            for field in fields(Battlefield):
                setattr(self.state, field.name, getattr(state, field.name))
            self.signals, self.calls, self._ahead, self.acting_traits = waiting
            self.shaken = shaken
            del self.events[count:], self._dice.warnings[warnings:]
            return refusal
        return None

    @contextmanager
    def during(self, moment: Moment) -> Iterator[None]:
        before, self.moment = self.moment, moment
        try:
            yield
        finally:
            self.moment = before

    def trigger(
        self, when: str, who: Character, moment: Moment | None = None, *, late: bool = False
    ) -> bool:
        """Let their rows act now. True if one asks for the roll to be made again."""
        return self._listen(self, Signal(when, who.name, moment or self.moment, None, late))

    def later(
        self, when: str, who: Character, moment: Moment, rows: Iterable[Held] | None = None
    ) -> None:
        """As `trigger`, once the rule that is under way has come to a pause."""
        own = None if rows is None else tuple(it for it in rows if it.trait.when == when)
        if own or (own is None and (who.sheet.traits or who.conditions or who.effects)):
            self.signals.append(Signal(when, who.name, moment, own, cause=len(self.events) - 1))

    def catch_up(self) -> None:
        while self.signals:
            self._listen(self, self.signals.pop(0))

    def hear_calls(self) -> None:
        if self.calls:
            self._listen(self, Signal("called", "", self.moment))

    @property
    def engine_has_rolled(self) -> bool:
        """From then on, a refusal would show its dice off the record."""
        dice = (die for event in self.events if isinstance(event, Rolled) for die in event.dice)
        return any(die.origin != "table" for die in dice)

    @contextmanager
    def favouring(self, who: Character, purpose: str, bonus: Working) -> Iterator[None]:
        """Add a bonus to each such roll that is made inside."""
        before = self._favours
        self._favours = {**before, (who.name, purpose): bonus}
        try:
            yield
        finally:
            self._favours = before

    def remind(self, text: str) -> None:
        """Tell the ARC of something that is left to them, once."""
        if text not in self._dice.warnings:
            self._dice.warnings.append(text)

    def require(self, holds: object, rule: str, limit: str) -> None:
        """Refuse unless a limit of the rules is met, or the ARC waives it."""
        if holds:
            return
        if not self.forced:
            raise Refused(limit, rule=rule, waivable=True)
        if not self._probing:
            self.emit(RuleWaived(limit), rule)

    def vet(self, pool: DicePool) -> None:
        """Check the faces given for a roll that earlier dice may or may not lead to."""
        self._dice.vet(pool)

    def faces_given(self, who: str, purpose: str) -> deque[tuple[int, ...]]:
        return self._dice.given(who, purpose)

    def with_bonuses(self, pool: DicePool) -> DicePool:
        return self._dice.with_bonuses(self.state, pool)

    def roll(self, pool: DicePool, rule: str) -> Rolled:
        pool = self.with_bonuses(pool)
        if favour := self._favours.get((pool.who, pool.purpose)):
            pool = evolve(pool, modifiers=pool.modifiers + favour)
        answered = self._given_to(pool.who, f"roll:{pool.purpose}") is not None
        rolled = self._dice.roll(self.state, pool, self.ask, answered)
        self.emit(rolled, rule)
        return rolled

    def pay(self, who: Character, cost: Working, wager: int = 0) -> None:
        spent = ki.spending(self.state, who, cost, wager)
        if spent.amount:
            shortfall = ki.shortfall(self.state, who, spent.amount)
            self.require(not shortfall, Rule.KI, shortfall)
            self.emit(spent, Rule.KI)

    def would_ask(self, who: Character, kind: str = "") -> bool:
        settings = self.state.settings
        worth_it = kind == "wager" and settings.quick_turns  # Quick play still stops for a Duel.
        by_default = "decline" if who.sheet.minion_of else "ask" if worth_it else settings.reactions
        return self.state.started and (who.sheet.reactions or by_default) == "ask"

    def told_ahead(self, who: str, option: str) -> bool:
        return any((reply.who, reply.option) == (who, option) for reply in self._ahead)

    def declared(self, who: Character, *options: str, about: Collection[str] = ()) -> Reply | None:
        """A reaction that they have declared. `about`: the arguments that fit, beside none."""
        for reply in self._ahead:
            fits = not (about and reply.argument) or folded(reply.argument) in about
            if reply.who == who.name and reply.option in options and fits:
                return reply
        return None

    def heed(self, reply: Reply, hindrance: str = "") -> bool:
        """Use up a declared reaction, unless something hinders it that the ARC has not waived."""
        if hindrance and not self.forced:
            self.remind(f"{reply.who}'s {titled(reply.option)} was set aside. {hindrance}")
            return False
        self.require(not hindrance, Rule.ACTIONS, hindrance)
        self._ahead.remove(reply)
        return True

    def unheeded(self) -> list[Call]:
        ahead = [*self._ahead, *self._set_aside]
        return [*(Call(reply.who, reply.option) for reply in ahead), *self.calls]

    def has_a_say(self, question: Question) -> bool:
        """Whether this question could come to anything but its first option."""
        who, choices = self.state.characters[question.who], question.options[1:]
        ahead = [reply.option for reply in self._ahead if reply.who in ("", who.name)]
        if any(option in choices for option in ahead):
            return True
        standing = next((o for o in who.sheet.always if o in question.options), None)
        if not (standing or self.would_ask(who)):
            self._pass_over(question)
        return standing in choices if standing else bool(choices) and self.would_ask(who)

    def ask(self, question: Question, vet: Vet | None = None) -> Reply:
        """The answer given ahead, or standing, or given since; else the step ends here."""
        who = self.state.characters[question.who]
        ahead = self._take_ahead(question)
        if ahead and not self._will_do(question, ahead, vet):
            self._set_aside.append(ahead)
            ahead = None
        if ahead is None and question.kind != "roll":
            standing = next((o for o in who.sheet.always if o in question.allowed), None)
            if standing and question.is_a_choice:
                answered = QuestionAnswered(who.name, question.kind, standing, standing=True)
                self.emit(answered, Rule.QUESTION)
                return Reply(who.name, standing)
            if not question.is_a_choice or not self.would_ask(who, question.kind):
                self._pass_over(question)
                return Reply(who.name, OPTIONS[question.kind][0])
            if self._supposing and self._given_to(who.name, question.topic) is None:
                return self._suppose(question)
        self.emit(QuestionAsked(question), Rule.QUESTION)
        reply, cost = (ahead, 0) if ahead else self._take_given(question)
        self._check_option(question, reply)
        answered = QuestionAnswered(who.name, question.kind, reply.option, reply.argument)
        with self.because(answered, Rule.QUESTION):
            self.pay(who, Working.of(cost, "stated cost", who.name, Rule.OVERRIDE))
        if not ahead:
            self.hear_calls()
        return reply

    def unused(self) -> list[str]:
        """What was said with the command and never came into it."""
        told = " ".join(self._dice.warnings)
        left = [
            it for it in self._ahead if f"{it.who}'s {titled(it.option)} was set aside" not in told
        ]
        ahead = [f"--answer {r.option} was ignored: nobody had that choice." for r in left]
        calls = [
            f"--trait {who}={name} was ignored: its moment never came." for who, name in self.calls
        ]
        return self._dice.unused() + ahead + calls

    def _hear(self, extras: Extras) -> None:
        self.forced |= extras.force
        self._ahead += extras.answers
        self.calls += extras.traits
        self._dice.hear(extras)

    def _pass_over(self, question: Question) -> None:
        """In quick play nobody is asked, so a chance that is easy to miss is pointed out."""
        if self.state.settings.quick_turns and "exploit" in question.options:
            self.remind(
                f"{question.who} is provoked. To hit back: react {quoted(question.who)} exploit"
            )

    def _suppose(self, question: Question) -> Reply:
        """A dry run looks past a question, to show the rest of the path and the modifiers."""
        first, *others = question.options
        supposed = f"'{first}'. --answer tries {listed(others, 'or')}" if others else f"no {first}"
        self.remind(f"{question.who} would be asked, and this supposes {supposed}.")
        return Reply(question.who, first)

    def _check_option(self, question: Question, reply: Reply) -> None:
        self.require(
            reply.option in question.allowed,
            Rule.QUESTION,
            f"{question.who} lacks what '{reply.option}' takes{_TAKES.get(reply.option, '')}, and "
            f"can only choose {listed(question.allowed, 'or')}.",
        )

    def _will_do(self, question: Question, ahead: Reply, vet: Vet | None) -> bool:
        if not self.engine_has_rolled:
            return True
        self._probing = True
        try:
            self._check_option(question, ahead)
            if vet:
                vet(ahead)
        except (Malformed, Refused) as error:
            self.remind(f"--answer {ahead.option} was set aside. {error.worded('')}")
            return False
        finally:
            self._probing = False
        return True

    def _take_ahead(self, question: Question) -> Reply | None:
        fitting = [reply for reply in self._ahead if reply.option in OPTIONS[question.kind]]
        named = [reply for reply in fitting if reply.who == question.who]
        unnamed = [reply for reply in fitting if not reply.who and question.is_a_choice]
        reply = next(iter(named + unnamed), None)
        if reply:
            self._ahead.remove(reply)
        return reply

    def _given_to(self, who: str, topic: str) -> int | None:
        fitting = self._answers.items()
        return next((n for n, (a, _) in fitting if (a.who, a.topic) == (who, topic)), None)

    def _take_given(self, question: Question) -> tuple[Reply, int]:
        number = self._given_to(question.who, question.topic)
        if number is None:
            raise Awaiting
        answer, extras = self._answers.pop(number)
        self.cuts.append((number, len(self.events)))
        # Only now, so that nothing said with an answer can change what came before its question.
        self._hear(extras)
        return Reply(answer.who, answer.option, answer.argument), answer.cost

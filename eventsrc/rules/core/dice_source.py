"""Where the faces of a roll come from: the record, the table, or the seed."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Container, Iterable, Sequence

from attrs import Factory, define, evolve

from eventsrc import dice
from eventsrc.commands.extras import Bonus, Extras, Faces, Reply
from eventsrc.dice import Slot
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import Event, QuestionAsked, Rolled
from eventsrc.events.stand_ins import stand_ins
from eventsrc.model import limits
from eventsrc.model.amounts import Quantity
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import BONUS, PENALTY, PUNCHING_DOWN, DiceKey, Die
from eventsrc.model.question import OPTIONS, Question
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.core.dice_pool import DicePool, OpenRoll
from eventsrc.rules.core.rerolls import About, LeadUp, lead_ups
from eventsrc.rules.tables.numbers import Contribution, Numbers
from eventsrc.worded import Worded

_D10_AT_MOST = {"initiative", "strike", "dodge", "parry", "wound", "might", "steadfast", "save"}
_D10_AT_MOST |= {"skill", "insight", "recovery", "surge", "roll-off", "stress", "legend", "karma"}


@define
class DiceSource:
    """The dice of one command and its answers."""

    seed: bytes
    dry_run: bool = False
    reserved: frozenset[DiceKey] = frozenset()  # Keys that later steps hold, by id.
    spare: frozenset[About] = frozenset()  # No warning is given if their faces go unused.
    asks_table: bool = False  # Ask for table dice in a dry run too.
    warnings: list[str] = Factory(list)
    _reroll_causes: dict[tuple[About, str], frozenset[str]] = Factory(dict)  # With their sources.
    _new_rerolls: set[tuple[About, str]] = Factory(set)
    _record: Sequence[Event] = ()
    _recorded: defaultdict[About, deque[Rolled]] = Factory(lambda: defaultdict(deque))
    _given: defaultdict[About, deque[tuple[int, ...]]] = Factory(lambda: defaultdict(deque))
    _bonuses: list[Bonus] = Factory(list)
    _salts: dict[About, str] = Factory(dict)
    _recalled: set[DiceKey] = Factory(set)
    _rolled: set[About] = Factory(set)
    _made: Counter[tuple[About, str]] = Factory(Counter)  # How many rolls each source has made.

    def recall(self, recorded: Sequence[Event], told: Sequence[Event] = ()) -> None:
        self._record = told or recorded
        for roll in (it for it in recorded if type(it) is Rolled):
            self._recorded[roll.key.roller, roll.key.purpose].append(roll)
            self._recalled.add(roll.key)

    def add_extras(self, extras: Extras) -> None:
        for given in extras.rolls:
            _check_faces(given, [*self._bonuses, *extras.bonuses])
            self._given[given.who, given.purpose].append(given.faces)
        for who, purpose in extras.rerolls:
            self._salts[who, purpose] = dice.salt(extras.why)
        self._bonuses += extras.bonuses

    def vet(self, pool: DicePool, times: int) -> None:
        """Check the given faces for a later roll now, before any other die is rolled."""
        for faces in list(self._given[pool.who, pool.purpose])[:times]:
            roll = OpenRoll(pool, kept={}, given_faces=deque(faces))
            roll.take(pool.base_slots())
            slots = roll.slots
            if self._bonuses or len(faces) > len(slots):  # Other dice may yet come before these.
                slots = [slot for slot in slots if slot.role != PUNCHING_DOWN]
            roll.take(slots)

    def given(self, who: str, purpose: str) -> deque[tuple[int, ...]]:
        """The faces from the table that no roll has taken yet."""
        return self._given[who, purpose]

    def unused(self) -> list[str]:
        if not (self._bonuses or self._salts or any(self._given.values())):
            return []
        unrolled = (about for about, faces in self._given.items() if faces)
        left = [("--roll", about) for about in unrolled if about not in self.spare]
        left += [("--bonus", (bonus.who, bonus.purpose)) for bonus in self._bonuses]
        left += [("--reroll", about) for about in self._salts if about not in self._rolled]
        recalled = {key[1:3] for key in self._recalled} & self._rolled
        return [
            Worded(
                f"{flag} {who}.{purpose} was ignored: that roll keeps its recorded dice. "
                f"To change them, add --reroll {who}.{purpose} and --why.",
                plain=f"{who}'s {purpose} roll keeps its recorded dice. To change them, reroll it.",
            )
            if flag == "--roll" and (who, purpose) in recalled
            else Worded(
                f"{flag} {who}.{purpose} was ignored: no such roll was left to make.",
                plain=f"{who} had no {purpose} roll left to make, so that was ignored.",
            )
            for flag, (who, purpose) in left
        ]

    def with_bonuses(self, state: Battlefield, pool: DicePool) -> DicePool:
        """Add the one-off bonuses for this roll, and use them up."""
        if not self._bonuses:
            return pool
        bonuses = self._bonuses
        self._bonuses = [it for it in bonuses if it[:2] != (pool.who, pool.purpose)]
        return with_bonuses(state, pool, bonuses)

    def needs_its_own_faces(self, about: About, source: str) -> bool:
        """Whether the recorded faces that have no source all belong to other rolls."""
        if (about, source) in self._reroll_causes:
            return (about, source) in self._new_rerolls
        return "" not in stand_ins(source, about, self._record)

    def begin_reroll(self, about: About, source: str, causes: Iterable[str]) -> None:
        self._reroll_causes[about, source] = frozenset(causes)
        if not self._shown(about, source)[1]:
            self._new_rerolls.add((about, source))

    def roll(
        self,
        state: Battlefield,
        pool: DicePool,
        ask: Callable[[Question], Reply],
        answered: bool,
        source: str,
    ) -> Rolled:
        """Roll a pool. `answered` means that the table has already answered for this roll."""
        if len(pool.other) > limits.DICE:
            raise Malformed(f"That is {len(pool.other):,} dice; a roll takes {limits.DICE}.")
        about = (pool.who, pool.purpose)
        self._rolled.add(about)
        apart = "" not in stand_ins(source, about, self._record)
        recorded, lead_up = self._shown(about, source)
        self._made[about, source] += 1
        if recorded:
            self._recorded[about].remove(recorded)
        if apart and not (recorded and not recorded.key.source):
            self._put_its_faces_first(pool, lead_up)
        key = recorded.key if recorded else self._fresh_key(state, about, source)
        held = dice.by_slot(recorded.dice).items() if recorded else ()
        # Take standing dice from the rules and not the record, so that they cannot be forged.
        kept = {slot: die for slot, die in held if die.origin != "standing"}
        roller = state.characters.get(pool.who)
        roll = OpenRoll(pool, kept, thrown=dice.by_slot(pool.standing))
        asks = answered or (not pool.unasked and (self.asks_table or not self.dry_run))
        if roller and roller.sheet.dice == "table" and asks:
            self._from_the_table(state, roll, ask, answered, played=bool(recorded))
        else:
            by_hand = not recorded or any(die.origin == "table" for die in recorded.dice[:1])
            if by_hand and (pool.base or pool.other):  # A sum with no dice takes no faces.
                roll.given_faces = self._next_given(about)
            elif apart and self._given[about] and not self._given[about][0]:
                self._given[about].popleft()
            if recorded:
                self._keep_recorded(roll, recorded)
            roll.fill(lambda missing: roll.thrown.update(self._engine(key, missing)))
        if roll.given_faces:
            spare = " ".join(map(str, roll.given_faces))
            self.warnings.append(
                f"{pool.who}'s {pool.title} needs fewer dice than were given, so the {spare} at "
                "the end is left out. A Critical's extra dice count only if the roll is a Critical."
            )
        return roll.result(key)

    def _keep_recorded(self, roll: OpenRoll, recorded: Rolled) -> None:
        faces = [die.face for die in recorded.dice if die.origin == "table"]
        if roll.given_faces and list(roll.given_faces)[: len(faces)] != faces:
            self.warnings.append(
                Worded(
                    f"{roll.pool.who}'s {recorded.title} keeps its recorded dice. To change them, "
                    f"add --reroll {roll.pool.who}.{roll.pool.purpose}",
                    plain=f"{roll.pool.who}'s {recorded.title} keeps its recorded dice. "
                    "To change them, reroll it.",
                )
            )
        roll.given_faces.clear()

    def _from_the_table(
        self,
        state: Battlefield,
        roll: OpenRoll,
        ask: Callable[[Question], Reply],
        answered: bool,
        *,
        played: bool,
    ) -> None:
        """A roll that was `played` may have spare faces, as an amendment can take dice from it."""
        pool = roll.pool
        about = (pool.who, pool.purpose)
        kept = roll.kept
        roll.given_faces = self._next_given(about)
        if roll.given_faces or answered:
            roll.kept = {}

        def ask_for(missing: list[Slot]) -> None:
            # Ask once for all the dice thrown together. A critical brings a second question.
            pool = roll.pool
            later = [slot for slot in pool.slots(critical=False) if slot not in roll.thrown]
            wanted = list(dict.fromkeys(missing + [s for s in later if s not in roll.kept]))
            reply = ask(_question(pool, wanted, roll.thrown.values()))
            roll.pool = self.with_bonuses(state, pool)  # The answer may have added some.
            numbers = [int(number) for number in re.findall(r"-?[0-9]{1,7}", reply.argument)]
            if reply.option == "total":
                roll.take_total(numbers, kept)
                return
            roll.given_faces = deque(numbers) or self._next_given(about)
            if not roll.given_faces:
                raise Malformed(
                    "Give the faces of the dice.", way_out=WayOut("For example", "answer 7 3")
                )
            before = set(roll.thrown)
            critical = len(roll.given_faces) > len(wanted) and pool.is_critical(roll.given_faces[0])
            roll.take(pool.slots(critical=True) if critical and pool.critical else wanted)
            roll.take([slot for slot in roll.slots if slot.role in (BONUS, PENALTY)])
            if numbers and not played:
                roll.take(roll.slots)
                _check_none_spare(roll, len(numbers), before)

        roll.fill(ask_for)

    def _next_given(self, about: About) -> deque[int]:
        return deque(self._given[about].popleft() if self._given[about] else ())

    def _shown(self, about: About, source: str) -> tuple[Rolled | None, LeadUp | None]:
        """Find the next recorded roll of this source and, if it is kept apart, its lead-up."""
        waiting, sources = self._recorded[about], stand_ins(source, about, self._record)
        found = next((it for own in sources for it in waiting if it.key.source == own), None)
        if "" in sources:
            return found, None
        before = lead_ups(self._record, about)
        if (causes := self._reroll_causes.get((about, source))) is None:
            last = self._record[-1] if self._record else None
            begun = isinstance(last, QuestionAsked) and last.source == source
            shown = [it for key, it in before.items() if (key.source == source if key else begun)]
            return found, next(iter(shown[self._made[about, source] :]), None)
        if own := next((key for key in before if key and key.source == source), None):
            return found, before[own]
        # It may have been left unfinished, or rolled before rerolls had a source.
        plain = next((it for it in waiting if not it.key.source), None)
        lead_up = before[plain.key if plain else None]
        return (plain, lead_up) if causes & lead_up.causes else (None, None)

    def _put_its_faces_first(self, pool: DicePool, lead_up: LeadUp | None) -> None:
        """Move a roll's given faces to the front of the queue, skipping those of later rolls.

        If it has none, an empty set of faces goes there.
        """
        given = self._given[pool.who, pool.purpose]
        free = list(range(len(given)))
        for later in self._recorded[pool.who, pool.purpose]:
            for place in [it for it in free if _were_taken_by(given[it], later)][:1]:
                free.remove(place)
        standing = dice.by_slot(pool.standing)
        whole = tuple(it.sides for it in pool.slots(critical=False) if it not in standing)
        if free and lead_up and lead_up.asked == whole:
            # The table was asked for the whole roll, so it had no given faces. The exception is a
            # single given face whose critical dice were asked for.
            free = free if standing and len(given[free[0]]) == 1 else []
        if own := lead_up and lead_up.roll:
            free.sort(key=lambda it: not _were_taken_by(given[it], own))
            if own.dice and own.dice[0].origin == "engine":
                free = []
        if free:
            faces = given[free[0]]
            del given[free[0]]
            given.appendleft(faces)
        elif given:
            given.appendleft(())

    def _fresh_key(self, state: Battlefield, about: About, source: str) -> DiceKey:
        key = DiceKey(state.dice_round, *about, 0, self._salts.get(about, ""), source)
        key = key.with_id(state.id_of(key.roller))
        key = key._replace(number=state.rolls.get(key.series, 0))
        while key.by_id in self.reserved or key in self._recalled:
            key = key._replace(number=key.number + 1)
        return key

    def _engine(self, key: DiceKey, missing: list[Slot]) -> dict[Slot, Die]:
        if self.dry_run:
            return {s: Die(s.sides, (s.sides + 1) // 2, "assumed", s.role) for s in missing}
        return {s: Die(s.sides, dice.face(self.seed, key, s), "engine", s.role) for s in missing}


def with_bonuses(state: Battlefield, pool: DicePool, bonuses: Iterable[Bonus]) -> DicePool:
    """Add those of the one-off bonuses that are for this roll."""
    for bonus in (it for it in bonuses if it[:2] == (pool.who, pool.purpose)):
        amount, roller = bonus.quantity, state.characters.get(pool.who)
        flat = Working().plus(amount.of(1), bonus.label, pool.who, Rule.OVERRIDE)
        if roller and amount.unit:
            flat = Numbers(state, roller).term(Contribution(bonus.label, Rule.OVERRIDE, amount))
        if amount.sides:
            pool = pool.with_dice(bonus.label, Quantity(flat.total, amount.sides))
        else:
            pool = evolve(pool, modifiers=pool.modifiers + flat)
    return pool


def _were_taken_by(faces: tuple[int, ...], roll: Rolled) -> bool:
    if not roll.dice or roll.dice[0].origin != "table":
        return False
    typed = (die.face for die in roll.dice if die.origin == "table")
    return all(a == b for a, b in zip(faces, typed, strict=False))


def _check_faces(given: Faces, bonuses: list[Bonus]) -> None:
    """Check faces before any roll, since a later refusal would reveal the earlier dice."""
    most = max([10, *(bonus.quantity.sides for bonus in bonuses)])
    wrong = [face for face in given.faces if not 1 <= face <= most]
    if wrong and given.purpose in _D10_AT_MOST:
        raise Refused(
            f"A d{most} has no {wrong[0]}, and {given.who}.{given.purpose} takes no larger die. "
            "Give each die's face, like 7,3.",
            rule=Rule.DICE,
        )


def _check_none_spare(roll: OpenRoll, given: int, before: Container[Slot]) -> None:
    """`before` holds the dice that had their faces before this answer."""
    if spare := len(roll.given_faces):
        taken = dice.written(slot.sides for slot in roll.slots if slot not in before)
        raise Refused(
            f"That is {given} faces, and {roll.pool.who}'s {roll.pool.title} takes "
            f"{given - spare}. It rolls {taken}.",
            rule=Rule.DICE,
        )


def _question(pool: DicePool, wanted: list[Slot], thrown: Collection[Die]) -> Question:
    first = not thrown
    sides = tuple(slot.sides for slot in wanted)
    prompt = f"{pool.who}, {pool.title}: {dice.written(sides)}"
    if thrown and all(die.origin == "standing" for die in thrown):
        prompt += f" only, keeping the {dice.written(die.sides for die in thrown)}"
    elif thrown:
        prompt += " more"
        if any(slot.role == "critical" for slot in wanted):
            prompt += " for the critical"
    elif pool.modifiers.total:
        prompt += f", {pool.modifiers.total:+}"
    if sum(slot.role == "base" for slot in wanted) > 1:
        prompt += " (the lower d10 counts)"
    options = OPTIONS["roll"] if first else ("faces",)  # A total covers a whole roll.
    return Question(pool.who, "roll", options, prompt, pool.purpose, dice=sides)

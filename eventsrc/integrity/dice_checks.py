"""Check that each die of a command has the key that was due, and came from where it says."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from eventsrc import dice
from eventsrc.errors import DbuError
from eventsrc.events import CharacterAdded, QuestionAnswered, Rolled, RoundStarted
from eventsrc.events.stand_ins import stand_ins
from eventsrc.integrity.amendment_checks import Replaced
from eventsrc.log.chain import Chain
from eventsrc.log.entries import Step
from eventsrc.log.timeline import events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import DiceKey, Die

_FIRST_WITH_SOURCES = 5  # The revision that gave traits and free rolls dice of their own.


def check_dice(
    chain: Chain,
    seed: bytes,
    unit: Sequence[Step],
    step: Step,
    before: Battlefield,
    replaced: Replaced | None,
) -> int:
    """Raise Damaged for a false die in `step`. Return how many dice the seed gave.

    `unit` is the step's command with its answers, and `replaced` is from the step's amendment.
    """
    if not any(isinstance(event, Rolled) for event in step.events):
        return 0
    return _Rolls(chain, seed, unit, step, replaced).check(before)


def inherited(unit: Sequence[Step], replaced: Replaced) -> dict[DiceKey, Rolled]:
    """The rolls that an amended command had before, by key and in order."""
    return {it.key: it for it in events_of(replaced.unit(unit[0])) if isinstance(it, Rolled)}


class _Rolls:
    def __init__(
        self, chain: Chain, seed: bytes, unit: Sequence[Step], step: Step, replaced: Replaced | None
    ) -> None:
        self._chain, self._seed, self._unit, self._step = chain, seed, unit, step
        self._replaced = replaced
        self._record = events_of(replaced.unit(unit[0])) if replaced else []
        self._inherited = inherited(unit, replaced) if replaced else {}
        earlier = events_of([it for it in unit if it.number < step.number])
        self._made = [event for event in earlier if isinstance(event, Rolled)]
        self._waiting: defaultdict[tuple[str, str], deque[DiceKey]] = defaultdict(deque)
        for key in self._inherited:
            if all(key != roll.key for roll in self._made):
                self._waiting[key.roller, key.purpose].append(key)

    def check(self, before: Battlefield) -> int:
        checked, dice_round = 0, before.dice_round
        counts: dict[object, int] = {}
        arrived: dict[str, str] = {}  # A newcomer may have been renamed in their campaign.
        for event in self._step.events:
            if isinstance(event, RoundStarted):
                dice_round += 1
            elif isinstance(event, CharacterAdded):
                arrived[event.recruit.sheet.name] = event.recruit.sheet.id
            elif isinstance(event, Rolled):
                roller = event.key.roller
                if event.key != event.key.with_id(arrived.get(roller) or before.id_of(roller)):
                    raise self._false(event, "has the dice of another character")
                about = event.key.series
                due = counts.get(about, before.rolls.get(about, 0))
                self._check_key(event, dice_round, due)
                counts[about] = max(due, event.key.number + 1)
                checked += self._check_faces(event)
                self._made.append(event)
        return checked

    def _check_key(self, roll: Rolled, dice_round: int, number: int) -> None:
        """Check that a roll has the one key that was due, or a forger could pick a lucky one."""
        key = roll.key
        about = key.roller, key.purpose
        waiting = self._waiting[about]
        if key.source and self._step.revision < _FIRST_WITH_SOURCES:
            raise self._false(roll, "has dice of its own, which its rules did not give")
        sources = stand_ins(key.source, about, self._record)
        kept = next((it for own in sources for it in waiting if it.source == own), None)
        if kept == key:
            waiting.remove(key)
            return
        due = key._replace(round=dice_round, number=number)
        while self._replaced and due.by_id in self._replaced.reserved:
            due = due._replace(number=due.number + 1)
        if key != due or (kept and not self._is_rerolled_anew(about)):
            raise self._false(roll, "is not the roll that was due")
        reasons = (it.extras.why for it in self._unit if about in it.extras.rerolls)
        if key.salt and key.salt not in map(dice.salt, reasons):
            raise self._false(roll, "is a reroll that nobody asked for")

    def _is_rerolled_anew(self, about: tuple[str, str]) -> bool:
        """Whether the amendment itself asked for a reroll, which discards the inherited dice."""
        for step in self._unit:
            was = self._replaced and self._replaced.original(step)
            repeated = was and about in was.extras.rerolls and was.extras.why == step.extras.why
            if about in step.extras.rerolls and not repeated:
                return True
        return False

    def _check_faces(self, roll: Rolled) -> int:
        original = self._inherited.get(roll.key)
        held = dice.by_slot(original.dice) if original else {}
        typed: list[Die] = []
        checked = 0
        for slot, die in dice.by_slot(roll.dice).items():
            if die.origin == "table":
                if held.get(slot) != die:
                    typed.append(die)
            elif die.origin == "standing":
                earlier = (it for made in self._made for it in made.dice)
                if die not in (it._replace(origin="standing") for it in earlier):
                    raise self._false(roll, f"keeps a {die.face} that was never rolled")
            elif (
                die.origin == "engine"
                and die.sides
                and die.face == dice.face(self._seed, roll.key, slot)
            ):
                checked += 1
            else:
                raise self._false(roll, f"has a {die.face} that the seed does not give")
        if typed:
            self._check_typed(roll, typed)
        return checked

    def _check_typed(self, roll: Rolled, typed: list[Die]) -> None:
        """A die from the table must have been typed, with the command or in an answer."""
        who, purpose = roll.key.roller, roll.key.purpose
        given: Counter[int] = Counter()
        total = False
        for step in self._unit:
            for faces in step.extras.rolls:
                if (faces.who, faces.purpose) == (who, purpose):
                    given.update(faces.faces)
            for event in step.events:
                if isinstance(event, QuestionAnswered) and (event.who, event.kind) == (who, "roll"):
                    given.update(map(int, re.findall("[0-9]{1,7}", event.argument)))
                    total |= event.option == "total"
        for die in typed:
            given[die.face] -= bool(die.sides)
            if given[die.face] < 0 if die.sides else not total:
                raise self._false(roll, f"has a {die.face} from the table that nobody typed")

    def _false(self, roll: Rolled, fault: str) -> DbuError:
        whose = f"{roll.key.roller}'s {roll.title}"
        return self._chain.damaged(f"in entry {self._step.number}, {whose} {fault}")

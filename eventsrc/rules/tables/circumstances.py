"""Whether a trait's `if` holds, and what its `per` comes to."""

import operator
from collections.abc import Callable, Collection
from typing import NamedTuple

from eventsrc.model.amounts import Quantity
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.trait import Test
from eventsrc.names import folded
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import book, sizes, stat_names, surroundings, thresholds
from eventsrc.rules.tables.moment import Held, Moment

_COMPARE = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
# What can be counted, besides resources and the stacks of a condition.
COUNTS: dict[str, Callable[[Battlefield, Character], int]] = {
    "power": lambda _, who: len(who.effects_of("power")),
    "holding-back": lambda _, who: sum(int(it.about) for it in who.effects_of("holding-back")),
    "thresholds": lambda state, who: len(thresholds.under(state, who)),
    "attacks": lambda _, who: who.this_round.get("attack", 0) - who.this_round.get("exploit", 0),
    "charges": lambda _, who: who.charges,
}
COUNTS_OF_THE_MOMENT = ("level", "charges", "wager", "extra-targets")


def stacks(state: Battlefield, who: Character, name: str) -> int:
    return (
        COUNTS[name](state, who)
        if name in COUNTS
        else who.resources.get(name, 0) or who.stacks(name)
    )


def opponents(state: Battlefield, who: Character) -> list[Character]:
    """Those who stand against them. A hidden one is left out, or a trait would give them away."""
    return [it for it in state.standing() if not (who.is_ally(it) or it.sheet.hidden)]


def _engages(state: Battlefield, foe: Character, who: Character) -> bool:
    """Without a grid, only a Grapple shows that two are in Melee Range."""
    far = occupancy.distance(state, foe, who)
    return foe.name == who.partner if far is None else far <= foe.reach


class Circumstances(NamedTuple):
    state: Battlefield
    who: Character
    moment: Moment
    roll: str
    measure: Callable[[Quantity], int]

    def times(self, held: Held) -> int:
        """How many times over a row counts: 0 if any of its tests fails."""
        trait = held.trait
        for test in trait.tests:
            if not self._passes(test, held):
                return 0
        if not trait.per:
            return 1
        name, _, every = trait.per.partition("/")
        return self._count(self.who, name, held) // int(every or 1)

    def _count(self, who: Character, name: str, held: Held) -> int:
        if name == "level":
            return held.level
        if name in self.moment.numbers and self.moment.actor in (who.name, self.moment.ally):
            return self.moment.numbers[name]
        if (skill := name.removeprefix("ranks:")) != name:
            return dict(who.sheet.ranks).get(skill, 0)
        return stacks(self.state, who, name)

    def _passes(self, test: Test, held: Held) -> bool:
        """With nobody on the other side, a test about them fails, negated or not."""
        who: Character | None = self.who
        other = self.state.characters.get(self.moment.other(self.who.name))
        if test.of_other:
            who, other = other, self.who
        elif test.of_ally:
            who, other = self.state.characters.get(self.moment.ally), self.who
        if who is None or (other is None and test.fact in ("range", "marked", "adjacent")):
            return False
        if test.amount is not None:
            number = self._number(test, who, other, held)
            holds = number is not None and _COMPARE[test.compare](number, self.measure(test.amount))
        else:
            words = self._for_the_row(test, held, self._words(test.fact, who, other))
            holds = bool(words) and not (test.words and set(test.words).isdisjoint(words))
        return holds != test.negated

    def _for_the_row(self, test: Test, held: Held, words: Collection[str]) -> Collection[str]:
        """Filter a test's words for one row.

        Another trait's grant does not count, nor does another maneuver's mark unless the test names
        it.
        """
        if test.fact == "kind" and not self.moment.says("granted_by", held.trait.name):
            return [it for it in words if it != "granted"]
        if test.fact == "marked" and words and not test.words:
            maneuvers = book.of(self.state).entries("maneuvers")
            return [it for it in words if it not in maneuvers or it == folded(held.trait.name)]
        return words

    def _number(
        self, test: Test, who: Character, other: Character | None, held: Held
    ) -> int | None:
        match test.fact:
            case "stacks":
                return self._count(who, test.words[0], held)
            case "level":
                return held.level
            case "life" | "ki" | "tier":
                return int(getattr(who, test.fact))
            case "round":
                return self.state.round
            case "range":
                return self._range(who, other)
        return self.moment.numbers.get(test.fact)

    def _words(self, fact: str, who: Character, other: Character | None) -> Collection[str]:
        state, moment = self.state, self.moment
        match fact:
            case "roll":
                return (self.roll, *stat_names.kinds_of(self.roll)) if self.roll else ()
            case "has":
                counted = [name for name in (*COUNTS, *who.resources) if stacks(state, who, name)]
                named = [folded(effect.name) for effect in who.effects]
                named += ["grapple"] if who.partner else []
                return (*who.conditions, *counted, *named, *who.sheet.abilities, who.status)
            case "grappling":
                return [who.grappling] if who.grappling else []
            case "adjacent":
                return ["adjacent"] if self._range(who, other) <= 1 else []
            case "engaged":
                return [it.name for it in opponents(state, who) if _engages(state, it, who)]
            case "transformed":
                return [word for it in who.forms for word in (folded(it.name), it.kind or "form")]
            case "place":
                return surroundings.place(state, who)
            case "threshold":
                return thresholds.under(state, who)
            case "marked":
                return [
                    folded(it.name)
                    for it in who.effects_of("mark")
                    if other and it.about == other.name
                ]
            case "ally":
                return ["ally"] if other and who.is_ally(other) else []
            case "flight":
                return ["on"] if state.settings.flight else []
            case "role" if moment.for_the_attack is not None:
                ours = moment.actor in (who.name, moment.ally) and who.name != moment.target
                return ["attacker" if ours else "target"]
            case "round" if state.started:
                every = [f"every-{n}" for n in range(1, state.round + 1) if not state.round % n]
                return ["odd" if state.round % 2 else "even", *every]
            case "range":
                far, actor = self._range(who, other), state.characters.get(moment.actor, who)
                if other and who.name == moment.ally:  # The onlooker's own Melee Range counts.
                    actor = other
                near = "melee" if far <= actor.reach else "short"
                return ["long" if far >= sizes.long_range(state, actor) else near]
        return moment.words.get(fact, ())

    def _range(self, who: Character, other: Character | None) -> int:
        measured = occupancy.distance(self.state, who, other) if other else None
        return self.moment.numbers.get("range", 1) if measured is None else measured

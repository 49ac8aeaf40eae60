"""Use a row of a trait: count the use, pay for it and apply it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from eventsrc import names
from eventsrc.errors import Refused, WayOut
from eventsrc.events import TraitUsed
from eventsrc.model.amounts import Quantity
from eventsrc.model.character import Character
from eventsrc.model.dice import TRAIT
from eventsrc.model.effects import Effect
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.character import effects, trait_costs, trait_effects, trait_limits
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables.circumstances import Circumstances
from eventsrc.rules.tables.moment import Held, Moment
from eventsrc.rules.tables.numbers import Numbers


def use(scene: Scene, who: Character, rows: Sequence[Held], moment: Moment) -> None:
    """Use a trait on demand. Each of its rows acts if it can, and it is refused if none can."""

    def times(held: Held) -> int:
        return Numbers(scene.state, who, moment).times(held) if held.trait.when else 1

    def has_uses(held: Held) -> bool:
        return trait_limits.uses_left(scene.state.started, who, held.trait) != 0

    first, *others = [it for it in rows if times(it) and has_uses(it)] or rows[:1]
    name = first.trait.name
    dormant = f"{name} comes with {first.source}, which {who.name} is not in."
    scene.require(first.level, Rule.TRAITS, dormant)
    scene.require(times(first), Rule.TRAITS, f"What {name} needs does not hold for {who.name} now.")
    for held in [first, *others]:
        if held is first or has_uses(held):  # An earlier row may have taken a shared use.
            trait_limits.require_allowed(scene, who, held)
            act(scene, who, held, moment, times(held) or 1)


def use_as_one(
    scene: Scene, who: Character, first: Held, then: Sequence[Held], moment: Moment
) -> None:
    """Use a row on demand, with others that share its limit, its cost and its Clash."""
    hindrance = trait_limits.hindrance(scene, who, first)
    scene.require(not hindrance, first.rule, hindrance)
    act(scene, who, first, moment, times_it_applies(scene, who, first, moment) or 1, then)


def must_be_declared(trait: Trait) -> bool:
    """Whether a trait must be declared. One that grants a maneuver always must."""
    return trait.optional or trait.when == "use" or bool(trait.grant)


def times_it_applies(scene: Scene, who: Character, held: Held, moment: Moment) -> int:
    """Count how often a trait applies, computing stats only if one of its tests needs them."""
    state, roll = scene.state, next(iter(moment.words.get("rolling", ())), "")

    def measure(amount: Quantity) -> int:
        return Numbers(state, who, moment, roll).measure(amount) if amount.unit else amount.of(1)

    return Circumstances(state, who, moment, roll, measure).times(held)


def act(
    scene: Scene, who: Character, held: Held, moment: Moment, times: int, then: Sequence[Held] = ()
) -> None:
    trait = held.trait
    with _under_way(scene, who, trait), scene.during(moment):
        # A built-in rule's effects already name it, so it needs a TraitUsed only if it is limited.
        # So does a reminder for declaring an attack, since a warning would only appear after the
        # Damage.
        on_declaring = held.origin == "modifiers" and trait.when == "attack" and trait.note
        a_choice = held.house and (trait.cost or must_be_declared(trait))
        if held.origin != "traits" and not (trait.limit or on_declaring or a_choice):
            if trait.note:
                scene.remind(f"{who.name}'s {trait.name}: {trait.note}")
            with scene.by_house_rule(held.house):
                trait_effects.do(scene, who, held, times)
            return
        left = trait_limits.uses_left(scene.state.started, who, trait)
        limit = None if left is None else trait.limit
        tally = trait_limits.tally_key(who, trait) if trait.limit else ""
        used = TraitUsed(
            who.name,
            trait.name,
            tally,
            trait.note,
            limit,
            max(0, (left or 0) - 1),
            house=(held.house,) if held.house else (),
        )
        with scene.because(used, held.rule), _with_its_dice(scene, held):
            trait_costs.pay(scene, who, held)
            if trait.when:
                trait_effects.do(scene, who, held, times, then)
            else:
                effects.begin(scene, who, Effect(trait.name, "called", held.rule))


def _with_its_dice(scene: Scene, held: Held) -> AbstractContextManager[None]:
    """A built-in row is a rule, and rolls as the rules do."""
    return (
        scene.with_own_dice(TRAIT + held.trait.name) if held.origin == "traits" else nullcontext()
    )


@contextmanager
def _under_way(scene: Scene, who: Character, trait: Trait) -> Iterator[None]:
    """Resolve what a trait triggers inside it, so that a cycle of traits is detected."""
    under_way, key = scene.acting_traits, (who.name, trait)
    if under_way.count(key) > 1:
        circle = dict.fromkeys(
            f"{name}'s {it.name}" for name, it in under_way[under_way.index(key) :]
        )
        verb = "sets itself" if len(circle) == 1 else "set each other"
        raise Refused(
            f"{names.listed(circle)} {verb} off without end.",
            way_out=WayOut(
                "Give one a limit, or take it out",
                f"set {names.quoted(who.name)} {names.quoted(f'traits.{trait.name}')} none",
            ),
            rule=Rule.TRAITS,
        )
    waiting, scene.signals = scene.signals, []
    under_way.append(key)
    yield
    scene.flush_signals()
    under_way.pop()
    scene.signals = waiting

"""Trigger points: which of a character's rows act at each."""

from collections.abc import Sequence
from contextlib import nullcontext

from eventsrc.commands.extras import Call
from eventsrc.model.character import Character
from eventsrc.model.memo import by_identity
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.character import (
    trait_calls,
    trait_effects,
    trait_limits,
    trait_targets,
    trait_use,
)
from eventsrc.rules.core.scene import Scene, Signal
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import holdings
from eventsrc.rules.tables.book import Rulebook
from eventsrc.rules.tables.circumstances import opponents
from eventsrc.rules.tables.moment import Held, Moment, Origin

_AS_IT_IS = nullcontext()
_AFTER_DAMAGE = {"damage", "threshold", "defeat"}
_NEED_ANOTHER_PARTY = ("range", "marked", "ally", "adjacent")  # Tests that need another party.
# The triggers that still fire for a character who is out of the fight.
_WHEN_DOWN = ("ends", "fight-end")


def handle_signal(scene: Scene, signal: Signal) -> bool:
    """Offer a trigger to a character's traits. Return True if one asks for a reroll.

    At `defeated`, return True if one answers.
    """
    if signal.when == "called":
        trait_calls.check(scene)
        return False
    who = scene.state.characters.get(signal.who)
    if who is None:
        return False
    if signal.when in trait_targets.OF_AN_ALLY:
        _tell_the_allies(scene, who, signal)
        return False
    rows = (
        holdings.held(scene.rules, who, signal.when, signal.moment)
        if signal.rows is None
        else signal.rows
    )
    if not who.active:
        rows = [
            it for it in rows if it.origin in ("traits", "maneuvers") and signal.when in _WHEN_DOWN
        ]
    if signal.when == "defeated":
        return _answer_defeat(scene, who, rows, signal)
    again = False
    for held in rows:
        if not (again and held.trait.reroll):
            again |= _respond(scene, who, held, signal) and held.trait.reroll
    return again


def _answer_defeat(scene: Scene, who: Character, rows: Sequence[Held], signal: Signal) -> bool:
    """Only one trait acts, with all its rows: a declared one first, and a house rule last."""
    answered = ""
    for held in sorted(
        rows, key=lambda it: (not trait_calls.is_called(scene, who, it.trait), bool(it.house))
    ):
        if answered in ("", held.trait.name) and _respond(scene, who, held, signal):
            answered = held.trait.name
    return bool(answered)


def _tell_the_allies(scene: Scene, ally: Character, signal: Signal) -> None:
    for who in trait_targets.watchers(scene.state, ally, signal.moment):
        for held in holdings.held(scene.rules, who, signal.when):
            # A hidden character's trait acts for a visible ally only if the ARC declares it.
            unseen = who.sheet.hidden and not ally.sheet.hidden
            if who.active and (not unseen or trait_calls.is_called(scene, who, held.trait)):
                moment = trait_targets.beside(ally, signal.moment)
                _respond(scene, who, held, signal._replace(moment=moment))


def attacked(scene: Scene, who: Character, moment: Moment, acted: list[Held]) -> None:
    """Fire `attacked` for one target. `acted` gathers the rows that act once for the attack."""
    for held in holdings.held(scene.rules, who, "attacked", moment) if who.active else ():
        if _is_about_the_other(held.trait) and moment.target not in scene.state.characters:
            continue
        due = held not in acted and _respond(scene, who, held, Signal("attacked", who.name, moment))
        if due and not _is_about_the_other(held.trait):
            acted.append(held)


def moved(scene: Scene, who: Character) -> None:
    """Fire the Movement rows that need another party: the nearest Opponent, where it ended."""
    if holdings.held(scene.rules, who, "maneuver"):
        foes = [it for it in opponents(scene.state, who) if not it.hides_from(who)]
        foe = min(foes, key=lambda it: occupancy.apart(scene.state, who, it), default=None)
        moment = Moment(who.name, foe.name if foe else "").knowing(maneuver="movement")
        scene.trigger("maneuver", who, moment, late=True)


def at(scene: Scene, who: Character, when: str, origin: Origin) -> None:
    """Fire one of the turn's triggers, for the traits of one origin."""
    origins = (origin, "gear") if origin == "traits" else (origin,)
    if rows := tuple(it for it in holdings.held(scene.rules, who, when) if it.origin in origins):
        handle_signal(scene, Signal(when, who.name, Moment(who.name), rows))


def waiting_to_be_called(rules: Rulebook, who: Character) -> list[str]:
    """List their optional traits, except those that are used on demand."""
    rows = (it.trait for it in holdings.held(rules, who, None))
    return list(
        dict.fromkeys(
            it.name for it in rows if trait_calls.can_be_declared(who, it) and it.when != "use"
        )
    )


def _is_about_the_other(trait: Trait) -> bool:
    return trait.needs_another or any(
        it.of_other or (it.fact in _NEED_ANOTHER_PARTY and not it.of_ally) for it in trait.tests
    )


def _respond(scene: Scene, who: Character, held: Held, signal: Signal) -> bool:
    """Offer a trigger to one row. Return True if it acts."""
    if not _is_due(scene, who, held, signal) or _falls_on_a_weapon(held.trait, signal):
        return False
    cause = _AS_IT_IS if signal.cause is None else scene.following(signal.cause)
    called = trait_calls.is_called(scene, who, held.trait)
    call = Call(who.name, held.trait.name)
    targets = [target for it, target in scene.trait_targets if called and it == call]
    if (moment := trait_targets.aimed(who, held.trait, signal.moment, targets)) is None:
        return False
    if not (targets and scene.forced) and trait_targets.is_oblivious(
        scene.state, who, held.trait, moment
    ):
        return False
    with cause, scene.carrying_out(*call) if called else _AS_IT_IS:
        return _offer(scene, who, held, moment)


def _falls_on_a_weapon(trait: Trait, signal: Signal) -> bool:
    """Whether a row would affect a target whose Weapon took the hit in their place."""
    spared = signal.moment.says("struck", "weapon") and signal.moment.says("outcome", "hit")
    return spared and signal.when in ("hit", "attacked") and trait.needs_another


def _is_due(scene: Scene, who: Character, held: Held, signal: Signal) -> bool:
    """Whether a trait acts in this pass. One declared with a defence acts in the second."""
    trait = held.trait
    if signal.late and signal.when == "targeted" and trait_calls.is_called(scene, who, trait):
        boon = who.name, trait_effects.boon_name(scene, who, held)
        return boon not in (signal.moment.for_the_attack or ())
    if signal.when == "maneuver" and signal.moment.says("maneuver", "movement"):
        return _is_about_the_other(trait) == signal.late
    return _waits(trait) == signal.late


@by_identity
def _waits(trait: Trait) -> bool:
    """Whether a trait waits for the second pass, when the defence, die or Damage is known."""
    if trait.when == "rolled":
        return trait.reroll or any(test.fact in ("natural", "outcome") for test in trait.tests)
    if trait.when in ("targeted", "ally-targeted"):
        return any(test.fact == "defence" for test in trait.tests)
    return trait.when == "defended" and any(
        test.fact == "outcome" and _AFTER_DAMAGE.intersection(test.words) for test in trait.tests
    )


def _offer(scene: Scene, who: Character, held: Held, moment: Moment) -> bool:
    trait = held.trait
    called = trait_calls.is_called(scene, who, trait)
    if trait_use.must_be_declared(trait) and not (called or trait.note):
        return False
    if not (times := trait_use.times_it_applies(scene, who, held, moment)):
        return False
    hindrance = trait_limits.hindrance(scene, who, held)
    if trait_use.must_be_declared(trait) and not called:
        if not hindrance:
            scene.remind(f"{who.name} may use {trait.name}: {trait.note}")
        return False
    if hindrance and not (called and scene.forced):
        if (
            called
            and all(
                trait_limits.hindrance(scene, who, it)
                for it in trait_calls.declarable(scene, who, trait)
            )
            and (who.name, trait) not in scene.called_rows
        ):
            if not scene.engine_has_rolled:
                scene.require(False, Rule.TRAITS, hindrance)
            scene.set_aside(Call(who.name, trait.name), trait.name, hindrance)
        return False
    if called:
        trait_calls.use_up(scene, who, trait)
    trait_use.act(scene, who, held, moment, times)
    return True

"""Core Rules: Health Thresholds. The Steadfast Check comes once the maneuver is over."""

from eventsrc.events import BreathChanged, Checked, ThresholdsMarked, TraitUsed
from eventsrc.model.character import Character
from eventsrc.model.house_numbers import STEADFAST_TN
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Term
from eventsrc.rules.character import effects, rolls, stress
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stats, surroundings, thresholds


def check(scene: Scene, who: Character) -> Checked:
    hot = "heat" in surroundings.weather(scene.state, who)
    rule = Rule.HOT if hot else Rule.THRESHOLDS
    values = scene.rules.numbers
    target = Term(
        values[STEADFAST_TN], "TN", rule=Rule.THRESHOLDS, house=values.house(STEADFAST_TN)
    )
    rolled = rolls.bare(scene, who, "steadfast", rule, base=2 if hot else 1, needed=target.amount)
    return rolls.judged(rolled, target)


def roll_pending(scene: Scene) -> None:
    """Of several thresholds crossed at once only the lowest is rolled for; the others fail.

    One who is Defeated fails them all.
    """
    while scene.pending_steadfast:
        name = next(iter(scene.pending_steadfast))
        before, loss = scene.pending_steadfast.pop(name)
        who = scene.state.characters[name]
        crossed = failed = thresholds.under(scene.state, who)[before:]
        with scene.following(loss):
            # A character who answered a Defeat has already failed these thresholds.
            rolls_for_it = who.active and not set(crossed) <= set(who.failed)
            if "bruised" in crossed and rolls_for_it and _spared(scene, who):
                failed = crossed[1:]
            if failed and rolls_for_it:
                result = check(scene, who)
                scene.emit(result, Rule.THRESHOLDS)
                failed = failed[:-1] if result.passed else failed
            if not set(failed) <= set(who.failed):
                every = tuple(
                    t for t in thresholds.under(scene.state, who) if t in (*who.failed, *failed)
                )
                rule = Rule.DEFEATED if who.status == "defeated" else Rule.THRESHOLDS
                scene.emit(ThresholdsMarked(name, every), rule)
            if crossed and (held := who.breath.get("vacuum")):
                left = max(0, held - len(crossed))
                scene.emit(BreathChanged(name, "vacuum", left), Rule.UNBREATHABLE)
            if failed or len(crossed) > 1:
                stress.force_a_test(scene, who)
            if crossed:
                _free_the_overpowered(scene, who)
                outcome = "fail" if crossed[-1] in failed else "pass"
                scene.trigger("threshold", who, scene.moment.knowing(outcome=outcome))


def _free_the_overpowered(scene: Scene, winner: Character) -> None:
    for who in scene.state.characters.values():
        ending = [it for it in who.effects_of("overpowered") if it.about == winner.name]
        effects.end(scene, who, ending, Rule.DUEL)


def _spared(scene: Scene, who: Character) -> bool:
    if trait := stats.switched(scene.state, who, "pass-bruised"):
        scene.emit(TraitUsed(who.name, trait.label, note="Bruised is passed unrolled."), trait.rule)
    return bool(trait)

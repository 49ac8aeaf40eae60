"""Core Rules: Health Thresholds. The Steadfast Check comes once the maneuver is over."""

from eventsrc.events import BreathChanged, Checked, ThresholdsMarked
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Term
from eventsrc.rules.character import rolls
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stats, surroundings, thresholds

_TARGET = Term(6, "TN", rule=Rule.THRESHOLDS)


def check(scene: Scene, who: Character) -> Checked:
    hot = "heat" in surroundings.weather(scene.state, who)
    flat = stats.working(scene.state, who, "steadfast")
    pool = DicePool(who.name, "steadfast", "Steadfast", flat, base=2 if hot else 1)
    return rolls.judged(scene.roll(pool, Rule.HOT if hot else Rule.THRESHOLDS), _TARGET)


def check_the_shaken(scene: Scene) -> None:
    """Of several thresholds crossed at once only the lowest is rolled for; the others fail.

    One who is Defeated fails them all.
    """
    while scene.shaken:
        name = next(iter(scene.shaken))
        before, loss = scene.shaken.pop(name)
        who = scene.state.characters[name]
        crossed = failed = thresholds.under(who)[before:]
        with scene.following(loss):
            if crossed and who.active:
                result = check(scene, who)
                scene.emit(result, Rule.THRESHOLDS)
                failed = crossed[:-1] if result.passed else crossed
            if failed:
                every = tuple(t for t in thresholds.under(who) if t in (*who.failed, *failed))
                rule = Rule.DEFEATED if who.status == "defeated" else Rule.THRESHOLDS
                scene.emit(ThresholdsMarked(name, every), rule)
            if crossed and (held := who.breath.get("vacuum")):
                left = max(0, held - len(crossed))
                scene.emit(BreathChanged(name, "vacuum", left), Rule.UNBREATHABLE)

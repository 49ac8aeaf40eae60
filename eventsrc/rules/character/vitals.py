"""Losing and regaining Life, and being Defeated."""

from eventsrc.events import (
    CharacterAdded,
    ChargesChanged,
    CombatEnded,
    DefeatAnswered,
    Defeated,
    GotUp,
    KiRegained,
    LifeLost,
    LifeRegained,
    Placed,
    ThresholdCrossed,
    ThresholdsMarked,
    ValueSet,
)
from eventsrc.model import house_numbers
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.character import apparel_wear, conditions, effects, holds, momentum
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import growth, occupancy
from eventsrc.rules.tables import adversaries, holdings, least_life, stats, thresholds
from eventsrc.rules.tables.moment import NO_MOMENT, Moment

CHARGING = "Energy Charge"  # The source of a stack. It is a stored key, so never reword it.


def threshold_of(state: Battlefield, who: Character) -> str:
    under = thresholds.under(state, who)
    return under[-1] if under else ""


def lose_life(
    scene: Scene,
    who: Character,
    loss: Working,
    rule: str,
    source: str,
    by: str = "",
    *,
    damage: bool = True,
    at_apparel: bool = False,  # It is a Called Shot at the top piece.
) -> int:
    """Take Life, and return the amount dealt. Narrative Stamina cancels only `damage`."""
    loss = loss.at_least_zero()
    dealt = loss.total
    if damage:
        stamina, loss = adversaries.stamina_first(who, loss)
        if stamina:
            scene.emit(stamina, adversaries.RULE)
    before = thresholds.under(scene.state, who)
    left = who.life - loss.total
    undying = left <= 0 and who.active and stats.switched(scene.state, who, "undying")
    left = left if undying else least_life.stopped(scene.state, who, left)
    cause = scene.emit(LifeLost(who.name, loss.total, left, loss.terms, source, by), rule)
    with scene.following(cause):
        if (now := thresholds.under(scene.state, who)) != before:
            scene.pending_steadfast.setdefault(who.name, (len(before), cause))
            if undying or not least_life.is_reached(scene.state, who):
                house = scene.rules.numbers.houses(house_numbers.THRESHOLDS)
                scene.emit(ThresholdCrossed(who.name, now[-1], house=house), Rule.THRESHOLDS)
                if by == who.name:
                    momentum.reduce(scene, who)
        if at_apparel or now != before:
            why = "Called Shot" if at_apparel else "knocked through a threshold"
            apparel_wear.take_a_blow(scene, who, why, by if rule == Rule.DAMAGE else "")
        update_status(scene, who, by)
    if loss.total:
        # A loss caused by a watching ally's trait is not part of the attack that they watched.
        moment = NO_MOMENT if scene.moment.ally else scene.moment
        if not moment.actor:
            moment = moment._replace(actor=by or who.name, target=who.name)
        scene.later("hurt", who, moment)
    return dealt


def lose_share(scene: Scene, who: Character, share: int, rule: str, source: str) -> None:
    label = f"Maximum Life {who.max_life} / {share}"
    loss = Working.of(who.max_life // share, label, who.name, rule, "max_life")
    lose_life(scene, who, loss, rule, source, damage=False)


def stays_down(scene: Scene, who: Character) -> bool:
    """Whether they are Defeated, and have already got up once in this fight."""
    got_up = bool(who.this_encounter.get("got-up"))
    return scene.state.started and who.status == "defeated" and got_up


def regain_life(scene: Scene, who: Character, gain: Working, rule: str, source: str) -> None:
    gain = _up_to(gain, who.max_life - who.life, who)
    if not scene.forced and (bar := stats.switched(scene.state, who, "no-healing")):
        gain = gain.plus(
            -gain.total, f"no healing, for {bar.label}", who.name, bar.rule, house=bar.house
        )
    if stays_down(scene, who) and not (scene.forced or rule == Rule.OVERRIDE):
        gain = gain.plus(-gain.total, "has got up once this fight", who.name, Rule.DEFEATED)
    regained = LifeRegained(who.name, gain.total, who.life + gain.total, gain.terms, source)
    with scene.because(regained, rule):
        update_status(scene, who)


def regain_ki(scene: Scene, who: Character, gain: Working, rule: str, capacity: int = 0) -> None:
    gain = _up_to(gain, who.max_ki - who.ki, who)
    scene.emit(KiRegained(who.name, gain.total, who.ki + gain.total, gain.terms, capacity), rule)


def update_status(scene: Scene, who: Character, by: str = "") -> None:
    """Bring a character's status and failed thresholds into line with their Life."""
    if _falls(scene, who):
        _answer_defeat(scene, who, by)
    if _falls(scene, who):
        with scene.because(Defeated(who.name), Rule.DEFEATED):
            ending = [
                *who.effects_of("form"),
                *who.effects_of("power"),
                *who.effects_of("momentum"),
            ]
            effects.end(scene, who, ending, Rule.DEFEATED)
            holds.end(scene, who)
            release_charges(scene, who, Rule.DEFEATED)
            conditions.end_the_states(scene, who, Rule.DEFEATED)
        _remind_of_karma(scene, who)
    elif who.status == "defeated" and not least_life.is_reached(scene.state, who):
        if scene.state.started and who.this_encounter.get("got-up"):
            scene.remind(f"{who.name} has got up before. The rules allow it once per encounter.")
        with scene.because(GotUp(who.name), Rule.DEFEATED):
            find_room(scene, who, anywhere=True)
    still = tuple(name for name in who.failed if name in thresholds.under(scene.state, who))
    if still != who.failed:
        healed = tuple(name for name in who.failed if name not in still)
        scene.emit(ThresholdsMarked(who.name, still, healed), Rule.THRESHOLDS)


def _falls(scene: Scene, who: Character) -> bool:
    """Whether they are to be Defeated now. It waits while a trait of theirs is answering it."""
    return (
        who.active
        and least_life.is_reached(scene.state, who)
        and not stats.switched(scene.state, who, "undying")
        and not any(name == who.name and it.when == "defeated" for name, it in scene.acting_traits)
    )


def _answer_defeat(scene: Scene, who: Character, by: str) -> None:
    """Fail the thresholds just crossed, and then let one trait a fight answer the Defeat."""
    state = scene.state
    if who.this_encounter.get("answered-defeat") or not holdings.held(scene.rules, who, "defeated"):
        return
    # To arrive with no Life, or to be left with none once the fight is over, is no new Defeat.
    if state.campaign or any(isinstance(it, CharacterAdded | CombatEnded) for it in scene.events):
        return
    if pending := scene.pending_steadfast.get(who.name):
        under = thresholds.under(state, who)
        failed = tuple(it for it in under if it in (*who.failed, *under[pending[0] :]))
        if failed != who.failed:
            scene.emit(ThresholdsMarked(who.name, failed), Rule.DEFEATED)
    if not scene.trigger("defeated", who, Moment(who.name, "" if by == who.name else by)):
        return
    if who.life <= 0 and stats.switched(state, who, "undying"):
        scene.emit(ValueSet(who.name, "life", who.life, 1), Rule.DEFEATED)
    scene.emit(DefeatAnswered(who.name, not least_life.is_reached(state, who)), Rule.DEFEATED)


def _remind_of_karma(scene: Scene, who: Character) -> None:
    state, sheet = scene.state, who.sheet
    # The reminder would give away that a secret character has Karma.
    if not state.started or not who.resources.get("karma") or sheet.secret or sheet.hidden:
        return
    if any(who.is_ally(it) and not it.sheet.hidden for it in state.standing()):
        scene.remind(
            f"{who.name} may still spend Karma on Allies. Once a fight each: leave one at 1 Life "
            "in place of Defeat by an attack, give one Ki, or for 2 Karma make one Entrusted. "
            "Once a round each: reroll a lost Clash, add a Power stack to a Power Up, or add Ki "
            "to a Wound."
        )


def find_room(scene: Scene, who: Character, *, anywhere: bool = False) -> None:
    """Move a body to the nearest room on its side of every Feature, or refuse if there is none.

    One who comes back into the fight may go `anywhere`, as a Feature may now stand on their Square.
    """
    if who.at:
        free = (
            occupancy.nearest_free(scene.state, who.at, who.size, who.verticality, who.name)
            if anywhere
            else growth.room_for(scene.state, who, who.at)
        )
        if free != who.at:
            scene.emit(Placed(who.name, free, who.verticality), Rule.OCCUPATION)


def release_charges(scene: Scene, who: Character, rule: str) -> None:
    if who.charges:
        with scene.because(ChargesChanged(who.name, 0), rule):
            # Guard Down from another source outlasts the charge.
            if any(stack.source == CHARGING for stack in who.conditions.get("guard-down", ())):
                conditions.lose(scene, who, "guard-down", Rule.ENERGY_CHARGE)


def _up_to(gain: Working, room: int, who: Character) -> Working:
    gain = gain.at_least_zero()
    return gain.plus(min(0, max(0, room) - gain.total), "above the maximum", who.name)

"""Signature Techniques: All or Nothing and Final Chance, which stake everything on one attack."""

from eventsrc.commands import Attack
from eventsrc.events import KiSpent, ValueSet
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.character import effects, steadfast, vitals
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import ki, least_life, stats, thresholds
from eventsrc.rules.tables.numbers import Numbers

ALL_OR_NOTHING, FINAL_CHANCE = "all-or-nothing", "final-chance"


def ki_wager(numbers: Numbers, command: Attack, cost: Working) -> int:
    """All or Nothing raises the wager to the most that its limit, Ki and Capacity allow."""
    state, who = numbers.state, numbers.who
    if not numbers.switched(ALL_OR_NOTHING):
        return command.wager
    have = ki.spendable(state, who)
    most = have - ki.spending(state, who, cost).amount
    if not numbers.switched("full-wager"):
        most = min(most, numbers.value("capacity") // 2 - command.life_wager)
    return max(command.wager, most)


def empty_capacity(scene: Scene, who: Character, rule: str) -> None:
    if ki.uses_capacity(scene.state, who) and (left := ki.capacity_left(scene.state, who)):
        scene.emit(KiSpent(who.name, 0, who.ki, (), left), rule)


def takes_the_final_chance(scene: Scene, numbers: Numbers, command: Attack) -> bool:
    """Whether the Life wager is a Final Chance, which takes all of it and has no other limit."""
    who = numbers.who
    if not (command.life_wager and numbers.switched(FINAL_CHANCE)):
        return False
    if command.life_wager != who.life and numbers.switched("life-wager"):
        return False
    whole = f"Final Chance wagers all of {who.name}'s Life, which is {who.life}."
    scene.require(command.life_wager == who.life, FINAL_CHANCE, whole)
    return command.life_wager == who.life


def stake_all_life(scene: Scene, who: Character) -> int:
    """Wager all their Life, and keep them standing until `settle_up`."""
    staked, under = max(0, who.life), len(thresholds.under(scene.state, who))
    standing = Effect(
        "Final Chance", "final-chance", FINAL_CHANCE, about=str(under), switches=("undying",)
    )
    effects.begin(scene, who, standing)
    wagered = Working.of(staked, "wagered", who.name, FINAL_CHANCE)
    vitals.lose_life(scene, who, wagered, Rule.KI_WAGER, "the wager", who.name, damage=False)
    scene.pending_steadfast.pop(who.name, None)  # Steadfast Checks are postponed, like the Defeat.
    return staked


def settle_up(scene: Scene, numbers: Numbers, *, final_chance: bool) -> None:
    """After the attack, empty their Capacity and apply any postponed Defeat."""
    who = numbers.who
    if numbers.switched(ALL_OR_NOTHING):
        empty_capacity(scene, who, ALL_OR_NOTHING)
    for standing in who.effects_of("final-chance") if final_chance else ():
        effects.end(scene, who, [standing], FINAL_CHANCE)
        ended = len(scene.events) - 1
        scene.pending_steadfast[who.name] = int(standing.about), ended
        with scene.following(ended):
            floor = least_life.floor(scene.state, who)
            if who.life < floor and not stats.switched(scene.state, who, "undying"):
                scene.emit(ValueSet(who.name, "life", who.life, floor), Rule.DEFEATED)
            vitals.update_status(scene, who)
        steadfast.roll_pending(scene)

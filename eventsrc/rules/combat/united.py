"""Maneuvers: United Attack. An ally beside the attacker adds to the Wound."""

from functools import partial

from attrs import evolve

from eventsrc.commands.extras import Reply
from eventsrc.errors import Malformed
from eventsrc.events import ManeuverUsed
from eventsrc.model.character import Character
from eventsrc.model.technique import PROFILES
from eventsrc.model.terms import Working
from eventsrc.rules.character import hiding
from eventsrc.rules.combat import defence
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import ki, stats
from eventsrc.rules.tables.moment import Moment

RULE = "united-attack"
Help = list[tuple[Character, int]]  # Each ally, with their wager.


def gather(scene: Scene, attack: Declared) -> Help:
    found = []
    for who in scene.state.standing():
        if who is attack.who or not who.is_ally(attack.who):
            continue
        hindrance = partial(_hindrance, scene, attack, who)
        reply = questions.declared(scene, who, RULE, futile=hindrance)
        if reply and questions.use_reaction(scene, reply, hindrance(reply)):
            wager = int(reply.argument) if reply.argument.isdecimal() else 0
            paid = min(1, who.actions) if scene.state.started else 0
            with scene.because(ManeuverUsed(who.name, RULE, paid), RULE):
                scene.pay(who, _price(attack, who), wager)
            moment = Moment(who.name, attack.moment.target).knowing(maneuver=RULE)
            scene.later("maneuver", who, moment)
            found.append((who, wager))
    return found


def with_help(scene: Scene, attack: Declared, allies: Help, *, in_a_duel: bool) -> Declared:
    share, wound = 4 if in_a_duel else 2, attack.wound
    stat = "magic_mod" if attack.technique.foundation == "magic" else "force_mod"
    for who, wager in allies:
        label = f"United Attack of {who.name}"
        wound = wound.plus(stats.value(scene.state, who, stat) // share, label, who.name, RULE)
        wound = wound.plus(wager, f"{who.name}'s Ki Wager", who.name, RULE)
    return evolve(attack, wound=wound) if allies else attack


def _price(attack: Declared, who: Character) -> Working:
    profile = PROFILES.get(attack.technique.profile)
    return ki.cost(profile.tier_cost if profile else 0, who, "United Attack", RULE)


def _hindrance(scene: Scene, attack: Declared, who: Character, reply: Reply) -> str:
    state, name, ally = scene.state, who.name, attack.who
    try:
        wager = defence.wager_in(reply.argument or "0")
    except Malformed as error:
        return error.reason
    if (occupancy.distance(state, who, ally) or 0) > 1:
        return f"{name} is not beside {ally.name}."
    if bar := stats.switched(state, who, "no-maneuvers") or stats.switched(
        state, who, "no-attacks"
    ):
        return f"{name} cannot attack, because of {bar.label}."
    if state.started and (not who.actions or who.this_round.get(RULE)):
        return f"That takes 1 Action, once a round, and {name} has none for it."
    if wager > (most := stats.value(state, who, "capacity") // 4):
        return f"{name} can wager {most} Ki at most, a quarter of their Capacity."
    price = ki.spending(state, who, _price(attack, who), wager).amount
    target = state.characters.get(attack.moment.target)
    return ki.shortfall(state, who, price) or (hiding.hindrance(who, target) if target else "")

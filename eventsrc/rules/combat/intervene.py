"""Maneuvers: Intervene and Reflect. Both are declared, ahead or late, and never asked for."""

from itertools import takewhile

from attrs import evolve

from eventsrc.commands import Intervene
from eventsrc.commands.extras import Reply
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Attacked, Intervened
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, footprint
from eventsrc.model.effects import Effect
from eventsrc.model.question import INTERVENTIONS
from eventsrc.model.rule import Rule
from eventsrc.model.squares import Square
from eventsrc.model.terms import Working
from eventsrc.names import resolve, titled
from eventsrc.rules.character import actions, effects, hiding, rolls
from eventsrc.rules.combat import defence, striking, wounding
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.combat.defence import Defender
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import aim, height, occupancy
from eventsrc.rules.tables import ki, sizes, stats
from eventsrc.rules.tables.modifiers import per_base_tier, per_tier

REFLECT = "reflect"
_RULE = Rule.INTERVENE
NAMES = {"wall": "Defense Wall", "deflect": "Deflect", "distant-deflect": "Distant Deflect"}
_COSTS = {"wall": 0, "deflect": 2, "distant-deflect": 8}


def make_ready(scene: Scene, command: Intervene) -> None:
    """It costs nothing until it is used, and takes the place of an earlier one."""
    who = scene.state.character(command.who)
    if command.ally:
        ally = scene.state.character(command.ally)
        if ally is who or not who.is_ally(ally):
            raise Refused(f"{ally.name} is no Ally of {who.name}'s.", rule=_RULE)
        scene.require(who.active and ally.active, _RULE, "Both must still be in the fight.")
    elif not readied(who):
        raise Refused(f"{who.name} has declared no Intervene.", rule=_RULE)
    effects.end(scene, who, readied(who), _RULE)
    if command.ally:
        ready = Effect(NAMES[command.how], command.how, str(_RULE), about=command.ally)
        effects.begin(scene, who, ready)


def readied(who: Character) -> list[Effect]:
    return [it for it in who.effects if it.kind in INTERVENTIONS]


def step_in(scene: Scene, attack: Declared, targets: list[Defender]) -> Character | None:
    """Resolve Interventions, adding stand-ins to `targets`. Return any deflector."""
    aimed_at = [target.who.name for target in targets]
    for target in [target for target in targets if target.hit is not None]:
        for who in scene.state.standing():
            if who is attack.who or not who.is_ally(target.who):
                continue
            if chosen := _chosen(scene, who, attack.who, target.who, aimed_at):
                if _intervene(scene, attack, target, who, *chosen, targets):
                    return who
                break
    return None


def _chosen(
    scene: Scene, who: Character, attacker: Character, ally: Character, aimed_at: list[str]
) -> tuple[str, Square | None] | None:
    """How and where they step in. A readied Intervene comes first, so no late one replaces it."""

    def tried(reply: Reply) -> tuple[Square | None, str]:
        place = _place(scene.state, who, attacker, ally, reply)
        return place, _hindrance(scene, who, ally, reply, place, aimed_at)

    for ready in (it for it in readied(who) if it.about == ally.name):
        place, hindrance = tried(Reply(who.name, ready.kind))
        if not hindrance:
            effects.end(scene, who, [ready], _RULE)
            return ready.kind, place
        scene.remind(f"{who.name} cannot Intervene for {ally.name}. {hindrance}")
    if reply := questions.declared(scene, who, *INTERVENTIONS, futile=lambda it: tried(it)[1]):
        place, hindrance = tried(reply)
        if questions.use_reaction(scene, reply, hindrance):
            return reply.option, place
    return None


def reflect(scene: Scene, attack: Declared, who: Character) -> Defender | None:
    """Reflect an attack after a won Parry or Deflect, and return its new target."""
    state, technique = scene.state, attack.technique
    if (reply := questions.declared(scene, who, REFLECT)) is None:
        return None
    price = ki.cost(5, who, "Reflect", REFLECT)
    hindrance = ki.shortfall(state, who, ki.spending(state, who, price).amount)
    if technique.foundation not in ("energy", "magic") or technique.area:
        hindrance = "Only an Energy or Magic attack with no area can be reflected."
    foes = [other.name for other in state.standing() if not who.is_ally(other)]
    try:
        foe = state.characters[resolve(reply.argument or attack.who.name, foes, "Opponent")]
        hindrance = hindrance or hiding.hindrance(who, foe)
    except Malformed as error:
        foe, hindrance = attack.who, error.reason
    if not questions.use_reaction(scene, reply, hindrance):
        return None
    with scene.following(actions.spend(scene, who, REFLECT, REFLECT, 0)):
        scene.pay(who, price)
        sent = Attacked(who.name, (foe.name,), technique.name, technique.foundation)
        with scene.because(sent, REFLECT):
            return _send_back(scene, attack, who, foe)


def _send_back(scene: Scene, attack: Declared, who: Character, foe: Character) -> Defender:
    """The reflector rolls the Strike, but the original attacker still rolls the Wound."""
    theirs = attack.moment._replace(actor=who.name, target=foe.name, technique=())
    theirs = theirs.knowing(weapon=())  # No Weapon of the reflector's is in this Strike.
    aimed = evolve(attack, who=who, moment=theirs, strike=Working(), wager=0)
    aimed = evolve(aimed, command=evolve(attack.command, declare=""))
    target = Defender(scene.state, foe, theirs, far=occupancy.distance(scene.state, who, foe) or 1)
    defence.choose(scene, target, aimed, asked=True, duels=False)
    striking.strike(scene, aimed, [target])
    # The reflector's bonuses do not apply to the original attacker's Wound.
    target.more_wound = Working()
    defence.diminish(scene, target, aimed)
    target.moment = target.moment._replace(actor=attack.who.name, technique=attack.moment.technique)
    target.moment = target.moment.knowing(weapon=attack.moment.words.get("weapon", ()))
    if target.hit is not None:
        wounding.wound(scene, attack, [target], who.name)
    if target.defence == defence.CROSS_COUNTER:
        striking.cross_counter(scene, aimed, target)
    return target


def _hindrance(
    scene: Scene,
    who: Character,
    ally: Character,
    reply: Reply,
    place: Square | None,
    aimed_at: list[str],
) -> str:
    state, name = scene.state, who.name
    if name in aimed_at:
        return f"The attack is aimed at {name} too."
    if (occupancy.distance(state, who, ally) or 0) >= sizes.long_range(state, who):
        return f"{ally.name} is at Long Range from {name}."
    if state.started and not actions.can_counter(state, who):
        return f"{name} has no Counter Action to spend."
    if reply.option != "distant-deflect":
        if bar := stats.switched(state, who, "no-movement"):
            return f"{name} cannot move, because of {bar.label}."
        if who.partner:
            return f"{name} is in a Grapple, and cannot step in."
        if who.at and place is None:
            return f"No free Square there is within {name}'s Boosted Speed."
    price = ki.spending(state, who, _price(who, reply.option)).amount
    return ki.shortfall(state, who, price)


def _price(who: Character, option: str) -> Working:
    return per_base_tier(_COSTS[option], who, titled(option), _RULE)


def _place(
    state: Battlefield, who: Character, attacker: Character, ally: Character, reply: Reply
) -> Square | None:
    """Return the named Square, or the free one between the two that is nearest the ally."""
    near, far = ally.footprint, attacker.footprint
    if not (who.at and near and far) or reply.option == "distant-deflect":
        return None
    heading, through = aim.between(ally, attacker), aim.centre(near)
    span = max(near.distance(square) for square in attacker.squares)
    rings, reach = occupancy.rings(near.middle, state.bounds), span + ally.size
    around = takewhile(lambda square: near.middle.distance(square) <= reach, rings)
    found = [square for square in around if near.distance(square) <= span]
    between = [it for it in found if aim.on_line(through, heading, it) and far.distance(it) <= span]
    between = [it for it in between if far.distance(it) < min(map(far.distance, ally.squares))]
    if reply.option == "deflect":
        # Staying put comes first, and then the attacker's side, which is out of the ally's way.
        beside, at = (square for square in found if near.distance(square) == 1), who.at
        between += sorted(beside, key=lambda it: (it != at, far.distance(it), at.distance(it)))
    if named := Square.named(reply.argument):
        between = [named] if named in between else []
    taken = occupancy.filled(state, range(ally.verticality, ally.verticality + 1), who.name)
    climb = abs(who.verticality - ally.verticality) * height.scale(state).squares
    speed = stats.value(state, who, "boosted_speed") - climb
    for square in between:
        body = footprint(square, who.size).squares()
        if who.at.distance(square) <= speed and all(
            state.bounds.holds(it) and it not in taken for it in body
        ):
            return square
    return None


def _intervene(
    scene: Scene,
    attack: Declared,
    target: Defender,
    who: Character,
    option: str,
    place: Square | None,
    targets: list[Defender],
) -> bool:
    """Carry out an Intervention. Return True if the attack is deflected."""
    ally, moment = target.who, attack.moment.on(who.name).knowing(defence=option, outcome="hit")
    stays = option == "distant-deflect"
    level = who.verticality if stays or (who.at and not place) else ally.verticality
    with scene.during(moment):
        actions.counter(scene, who, "intervene", _RULE)
        came = scene.emit(Intervened(who.name, ally.name, option, place or who.at, level), _RULE)
        with scene.following(came):
            scene.pay(who, _price(who, option))
            scene.flush_signals()
            if option != "wall" and _deflects(scene, attack, who):
                return True
    if not stays:
        target.hit = None
        targets.append(
            Defender(scene.state, who, moment, defence=option, hit=came, shielding=target)
        )
    return False


def _deflects(scene: Scene, attack: Declared, who: Character) -> bool:
    burden = per_tier(-attack.technique.charges, who, "Energy Charges", _RULE)
    burden += per_tier(-attack.technique.ranks("power-shot"), who, "Power Shot", _RULE)
    own = rolls.might(scene, who, burden)
    clash = rolls.clashed(scene, "Deflect", own, rolls.might(scene, attack.who))
    scene.emit(clash, _RULE)
    return clash.won

"""Core Rules: the Wound Roll of an attack, and each target's Damage."""

from eventsrc.events import Clashed
from eventsrc.model.effects import DelayedHit, DelayedWound, Effect, Until
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.character import actions, conditions, durations, effects, rolls
from eventsrc.rules.character.vitals import lose_life
from eventsrc.rules.combat import called_shot, defence, punching, striking, weapons
from eventsrc.rules.combat.declaration import DELAYED, Declared
from eventsrc.rules.combat.defence import POWER_FLARE, Defender
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import adversaries, damage, layers, least_life, sizes, stats, thresholds
from eventsrc.rules.tables.moment import Moment

_ABSOLUTE, _MOST_ABSOLUTE = "absolute-attack", 2
_SHORT_DELAY = 2  # Rounds.


def wound(scene: Scene, attack: Declared, targets: list[Defender], by: str = "") -> None:
    """Roll one Wound for all who are hit. `by` is whoever reflected the attack, if anyone."""
    hit = [target for target in targets if target.hit is not None]
    grazed = _grazed(scene, attack, [target for target in targets if target.hit is None])
    if not (hit or grazed):
        return
    lone = (hit + grazed)[0] if len(hit + grazed) == 1 else None
    down = punching.Down(attack.who, [target.who for target in hit + grazed])
    with scene.during(lone.moment if lone else attack.moment):
        extra = attack.wound + _own(attack, lone) if lone else attack.wound
        rolled = rolls.combat(
            scene, attack.who, "wound", Rule.DAMAGE, "", extra, attack.dice + down.dice
        )
    corrections = down.corrections(scene, rolled)
    delays = not by and attack.numbers(scene).switched(DELAYED)
    stored: list[DelayedHit] = []
    for target in hit + grazed:
        total = Working.of(rolled.total, "Wound", attack.who.name)
        if not lone:
            total += _own(attack, target) + striking.beyond(scene, attack, target, "wound")
            total += corrections[target.who.name]
        if target.hit is None:
            total = total.halved("a miss, of an Absolute Attack", Rule.DAMAGE)
        with scene.following(len(scene.events) - 1 if target.hit is None else target.hit):
            if target.defence == POWER_FLARE and _flares(scene, attack, target, total.total):
                target.hit = None
            elif target.weapon_hit:
                if target.hit is not None:
                    weapons.take_the_blow(scene, target.who, target.weapon_hit, total)
            elif delays and target.hit is not None:
                cover = target.cover.reduction.total
                stored.append(DelayedHit(target.who.name, total.total, target.defence, cover))
            else:
                take(scene, attack, target, total, by)
    if stored:
        made = attack.command
        wound = DelayedWound(attack.technique, tuple(stored), made.weapon, made.called)
        _store(scene, attack, wound)


def _own(attack: Declared, target: Defender) -> Working:
    """What the Wound gains against this target alone."""
    return target.more_wound + sizes.punching_up(attack.who, target.who)


def _store(scene: Scene, attack: Declared, wound: DelayedWound) -> None:
    """Keep a Delayed Wound on the attacker, for `delayed` to deal."""
    name = attack.technique.name or "attack"
    short = attack.numbers(scene).switched("short-delay")
    until = Until(scene.state.round + _SHORT_DELAY, "", "end") if short else None
    held = Effect(f"Delayed {name}", "delayed", DELAYED, until, about=name, wound=wound)
    effects.begin(scene, attack.who, held)


def take(scene: Scene, attack: Declared, target: Defender, total: Working, by: str = "") -> None:
    state, who, technique = scene.state, target.who, attack.technique
    loss = damage.dealt(state, who, total, technique.category, target.defence, target.moment)
    loss -= target.cover.reduction
    if _is_at_apparel(target):
        loss = loss.at_least_zero().halved("a Called Shot at Apparel", "break-value")
    can_bear = adversaries.stamina(who) + who.life - least_life.floor(state, who)
    overflow = max(0, loss.total - can_bear) if target.defence == "wall" else 0
    source = "attack" if technique.name in ("", "Simple") else technique.name
    by = by or attack.who.name
    if not _hurt(scene, target, loss, source, by) and _took_a_powerful_direct_hit(
        scene, attack, target
    ):
        until = durations.end_of_next_turn(state, attack.who)
        conditions.gain(scene, attack.who, "shaken", Rule.DIRECT_HIT, 1, until, who.name)
    if attack.command.called and target.moment.says("outcome", "damage"):
        crossed = target.moment.says("outcome", "threshold")
        called_shot.remind(scene, who, loss.total, threshold=crossed)
    if overflow and target.shielding and not who.active:
        through = Working.of(overflow, f"beyond {who.name}'s last Life", who.name, Rule.INTERVENE)
        _hurt(scene, target.shielding, through, source, by)


def _is_at_apparel(target: Defender) -> bool:
    """Whether a Called Shot has hit the piece that it was aimed at, and not one who stepped in."""
    top = layers.top(target.who.sheet.gear)
    hit = target.hit is not None and not target.shielding
    return bool(top and hit and target.moment.says("aim", top.name))


def _hurt(scene: Scene, target: Defender, loss: Working, source: str, by: str) -> bool:
    who = target.who
    was, stood = len(thresholds.under(scene.state, who)), who.active
    with scene.during(target.moment):
        if not lose_life(
            scene, who, loss, Rule.DAMAGE, source, by, at_apparel=_is_at_apparel(target)
        ):
            return False
    if target.moment.says("outcome", "miss"):
        target.grazed = True
        return True
    target.came_to("damage")
    if len(thresholds.under(scene.state, who)) > was:
        target.came_to("threshold")
    if stood and not who.active:
        target.came_to("defeat")
    return True


def _took_a_powerful_direct_hit(scene: Scene, attack: Declared, target: Defender) -> bool:
    """Whether a powerful attack was met with Direct Hit.

    Its attacker is then Shaken if it deals no Damage.
    """
    if target.defence != "direct-hit":
        return False
    capacity = stats.value(scene.state, attack.who, "capacity")
    return attack.technique.charges >= 2 or 0 < capacity <= 4 * attack.wager


def _grazed(scene: Scene, attack: Declared, missed: list[Defender]) -> list[Defender]:
    """Those whom an Absolute Attack wounds though it missed, twice a round at most."""
    who, missed = attack.who, [it for it in missed if it.moment.says("outcome", "miss")]
    if not (missed and attack.numbers(scene).switched("absolute")):
        return []
    if scene.state.started and who.this_round.get(_ABSOLUTE, 0) >= _MOST_ABSOLUTE:
        return []
    actions.spend(scene, who, _ABSOLUTE, Rule.TECHNIQUES, 0)
    return missed


def _flares(scene: Scene, attack: Declared, target: Defender, total: int) -> bool:
    who = target.who
    wager = defence.wager_in(target.argument) if target.argument else 0
    moment = Moment(who.name, attack.who.name, for_the_attack=target.moment.for_the_attack)
    foundation = defence.flare_foundation(scene, who) or "energy"
    with scene.during(moment.knowing(foundation=foundation, defence=POWER_FLARE, kind="counter")):
        extra = Working().plus(wager, "Ki Wager", who.name, Rule.KI_WAGER)
        own = rolls.combat(scene, who, "wound", POWER_FLARE, "", extra)
    won = own.total > total
    scene.emit(
        Clashed(who.name, attack.who.name, "Power Flare", own.total, total, won), POWER_FLARE
    )
    return won

"""Signature Techniques: Delayed. Dealing a Wound that `wounding` stored when the attack hit."""

from eventsrc.commands import Attack, Detonate
from eventsrc.errors import Malformed, Refused
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.terms import Working
from eventsrc.names import listed, resolve
from eventsrc.rules.character import actions, effects
from eventsrc.rules.combat import attack, declaration, elements, wounding
from eventsrc.rules.combat.declaration import DELAYED, Declared
from eventsrc.rules.combat.defence import Defender
from eventsrc.rules.combat.targeting import Targets
from eventsrc.rules.core.scene import Scene, Signal
from eventsrc.rules.tables import holdings, weapons
from eventsrc.rules.tables.cover import Cover
from eventsrc.rules.tables.moment import Held, Moment

_OF_DAMAGE = {"damage", "threshold", "defeat"}


def detonate(scene: Scene, command: Detonate) -> None:
    who = actions.able(scene, command.who)
    held = {it.about: it for it in who.effects_of("delayed")}
    if not held:
        raise Refused(f"{who.name} holds no Delayed Wound.", rule=DELAYED)
    if len(held) > 1 and not command.technique:
        raise Malformed(f"Say which Wound goes off: {listed(held, 'or')}.")
    name = resolve(command.technique, held, "Delayed Wound") if command.technique else min(held)
    with scene.following(actions.spend(scene, who, "detonate", DELAYED, 0)):
        _go_off(scene, who, held[name])


def at_round_end(scene: Scene) -> None:
    """A Wound with a Short Delay goes off by itself, even if its maker is Defeated."""
    for who in list(scene.state.characters.values()):
        for held in who.effects_of("delayed"):
            if held.until and held.until.round <= scene.state.round:
                _go_off(scene, who, held)


def _go_off(scene: Scene, who: Character, held: Effect) -> None:
    assert held.wound
    technique, nothing = held.wound.technique, Working()
    weapon = weapons.named(who, held.wound.weapon)
    victims = tuple(hit.target for hit in held.wound.hits)
    command = Attack(who.name, victims, weapon=weapon, called=held.wound.called)
    moment = declaration.moment_of(scene, who, command, technique, 0)
    blow = Declared(who, command, technique, moment, nothing, nothing, ())
    effects.end(scene, who, [held], DELAYED)
    ended, targets = len(scene.events) - 1, []
    with scene.following(ended), scene.during(moment):
        for hit in held.wound.hits:
            if (victim := scene.state.characters.get(hit.target)) and victim.active:
                cover = Cover(reduction=Working().plus(hit.cover, "Cover", victim.name, DELAYED))
                target = Defender(
                    scene.state, victim, moment.on(victim.name), cover, defence=hit.defence
                )
                target.hit = ended
                total = Working.of(hit.wound, "Delayed Wound", who.name, DELAYED)
                wounding.take(scene, blow, target, total)
                targets.append(target)
        if not technique.area:  # An area left its mark when the attack was made.
            damaged = [it.who for it in targets if it.moment.says("outcome", "damage")]
            elements.leave_their_mark(scene, blow, Targets([*damaged]), damaged)
        attack.after_damage(scene, blow, targets)
        for target in targets:
            _trigger_on_damage(scene, "defended", target.who, target.moment)
            if target.who is not who:
                _trigger_on_damage(scene, "attacked", who, target.moment)
        scene.flush_signals()


def _trigger_on_damage(scene: Scene, when: str, who: Character, moment: Moment) -> None:
    """Trigger only the rows that test for Damage. The others acted when the attack was made."""
    if rows := tuple(filter(_asks_for_damage, holdings.held(scene.rules, who, when, moment))):
        scene.signals.append(Signal(when, who.name, moment, rows, late=when == "defended"))


def _asks_for_damage(row: Held) -> bool:
    outcomes = (it.words for it in row.trait.tests if it.fact == "outcome" and not it.negated)
    return any(words and _OF_DAMAGE.issuperset(words) for words in outcomes)

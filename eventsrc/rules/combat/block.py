"""Maneuvers: Block. It is declared, ahead or late, and never asked for."""

from eventsrc.commands.extras import Call, Reply
from eventsrc.events import Clashed, Hit
from eventsrc.model.character import Character
from eventsrc.model.gear import Gear
from eventsrc.model.terms import Working
from eventsrc.names import candidates
from eventsrc.rules.character import actions, rolls
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.combat.defence import Defender
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import weapons
from eventsrc.rules.tables.modifiers import per_tier

BLOCK = "block"


def expect(scene: Scene, targets: list[Defender]) -> None:
    for target in targets:
        target.may_block = _declared(scene, target.who) is not None


def follow_through(scene: Scene, attack: Declared, targets: list[Defender]) -> None:
    """Fire the `hit` rows that were waiting on a Block."""
    for target in targets:
        if target.may_block and target.moment.says("outcome", "hit"):
            with scene.following(len(scene.events) - 1 if target.hit is None else target.hit):
                scene.trigger("hit", attack.who, target.moment)


def raise_shields(scene: Scene, attack: Declared, targets: list[Defender]) -> None:
    """Resolve the Block of each who is hit and has declared one."""
    for target in targets:
        who = target.who
        if target.hit is None or not (reply := _declared(scene, who)):
            continue
        if not (shield := _shield(who, reply.argument)):
            hindrance = f"{who.name} wields no {'such ' if reply.argument else ''}Shield."
            scene.set_aside(Call(who.name, BLOCK), f"{who.name}'s Block", hindrance)
            continue
        able = not scene.state.started or actions.can_counter(scene.state, who)
        hindrance = "" if able else f"{who.name} has no Counter Action to spend."
        if questions.use_reaction(scene, reply, hindrance) and _wins(scene, attack, target, shield):
            target.take_it_on(shield.name)


def _declared(scene: Scene, who: Character) -> Reply | None:
    return questions.declared(scene, who, BLOCK, futile=lambda it: not _shield(who, it.argument))


def _shield(who: Character, word: str) -> Gear | None:
    held = {it.name: it for it in who.sheet.equipped("weapon") if it.category == "shield"}
    return next((held[name] for name in (candidates(word, held) if word else held)), None)


def _wins(scene: Scene, attack: Declared, target: Defender, shield: Gear) -> bool:
    """The blocker wins a tie. An attack that hit without a Strike Roll makes one now."""
    who, attacker = target.who, attack.who
    with scene.during(target.moment), scene.following(actions.counter(scene, who, BLOCK, BLOCK)):
        scene.flush_signals()
        hit = None if target.hit is None else scene.events[target.hit]
        if isinstance(hit, Hit) and hit.opposed is not None:
            strike = Working(hit.strike).total
        else:
            strike = rolls.combat(scene, attacker, "strike", BLOCK, who.name, attack.strike).total
        size = Working()
        for row in weapons.size_rows(shield):
            size += per_tier(dict(row.trait.modify)["strike"].number, who, row.trait.name, row.rule)
        own = rolls.combat(scene, who, "strike", BLOCK, attacker.name, size).total
        scene.emit(Clashed(who.name, attacker.name, "Block", own, strike, own >= strike), BLOCK)
    return own >= strike

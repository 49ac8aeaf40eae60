"""Core Rules: Defend. What a target does about an attack."""

from attrs import Factory, define

from eventsrc.commands.extras import Reply
from eventsrc.errors import Malformed
from eventsrc.events import DefenseDiminished
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.house_numbers import GUARD_CHARGE_COST, GUARD_COST
from eventsrc.model.question import Question
from eventsrc.model.rule import Rule
from eventsrc.model.technique import Foundation
from eventsrc.model.terms import Working
from eventsrc.names import folded
from eventsrc.rules.character import actions, exploit, karma
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import ki, stats, techniques, thresholds, weapons
from eventsrc.rules.tables.cover import Cover
from eventsrc.rules.tables.modifiers import per_base_tier
from eventsrc.rules.tables.moment import Moment
from eventsrc.rules.tables.numbers import Numbers

CONCEDING = ("direct-hit", "guard", "power-flare", "duel")
POWER_FLARE, CROSS_COUNTER = "power-flare", "cross-counter"
_USUAL = ("dodge", "parry", "direct-hit", "guard")
_DUEL_CHARGES, _DUEL_WAGER = 2, 10


@define
class Defender:
    """One target's state while an attack on them is resolved."""

    state: Battlefield
    who: Character
    moment: Moment
    cover: Cover = Factory(Cover)
    far: int = 1
    defence: str = "dodge"
    argument: str = ""
    hit: int | None = None  # The index of the event that hit them.
    # A miss dealt them Damage. That triggers nothing that Damage usually does.
    grazed: bool = False
    more_wound: Working = Factory(Working)
    weapon_hit: str = ""  # Their Weapon, if it takes the blow in their place.
    may_block: bool = False  # The attacker's `hit` rows wait to see what their Block comes to.
    shielding: "Defender | None" = None  # The ally whose place they have taken.
    # These two record their state when the attack was aimed at them.
    stood: bool = Factory(lambda self: self.who.active, takes_self=True)
    under: int = Factory(lambda self: len(thresholds.under(self.state, self.who)), takes_self=True)

    @property
    def contests(self) -> bool:
        return self.defence in ("dodge", "parry", CROSS_COUNTER)

    def take_it_on(self, weapon: str) -> None:
        self.weapon_hit, self.moment = weapon, self.moment.knowing(struck="weapon")

    def came_to(self, *outcomes: str) -> None:
        self.moment = self.moment.also("outcome", *outcomes)


def choose(
    scene: Scene, target: Defender, attack: Declared, *, asked: bool, duels: bool = True
) -> None:
    """Get a target's defence, triggering their traits both before and after the choice."""
    who = target.who
    scene.trigger("targeted", who, target.moment)
    spared = bool(stats.switched(scene.state, who, "free-defend", target.moment))
    # Here it only opens the defences to one with no Counter Action. It is spent as they pay.
    desperate = questions.declared(
        scene, who, "karmic-desperation", futile=lambda _: actions.can_counter(scene.state, who)
    )
    if asked:
        question = _question(scene, target, attack, spared=spared or bool(desperate), duels=duels)
        if desperate and folded(desperate.argument) in question.allowed:
            reply = Reply(who.name, folded(desperate.argument))
        else:
            reply = scene.ask(question, lambda reply: _vet(scene, who, reply))
        with scene.carrying_out(who.name, reply.option):
            _vet(scene, who, reply)
        target.defence, target.argument = reply.option, reply.argument
    defends = target.defence in actions.DEFENCES
    target.moment = target.moment.knowing(
        defence=[target.defence, *(["defend"] if defends else [])]
    )
    scene.trigger("targeted", who, target.moment, late=True)
    if target.defence != "dodge":
        # Karmic Desperation can name the defence in place of an answer.
        chosen = desperate.option if desperate and desperate.argument else target.defence
        with scene.during(target.moment), scene.carrying_out(who.name, chosen):
            _pay(scene, target, attack)
            scene.flush_signals()


def flare_foundation(scene: Scene, who: Character) -> Foundation | None:
    ranged: Foundation = "magic" if who.sheet.magic_score > who.sheet.force_score else "energy"
    barred = techniques.too_weak(who, ranged) or stats.switched(scene.state, who, "physical-only")
    return None if barred else ranged


def wager_in(argument: str) -> int:
    if not (argument.isascii() and argument.isdecimal() and len(argument) < 8):
        raise Malformed(f"A wager is a whole number of Ki, like 4, not '{argument[:80]}'.")
    return int(argument)


def diminish(scene: Scene, target: Defender, attack: Declared) -> None:
    who = target.who
    if scene.state.started and target.defence == "dodge" and who.active:
        attacks = attack.numbers(scene, target.moment).adjusted(Working.of(1, ""), "diminishing")
        stacks = who.diminished + max(0, attacks.total) * ((who.base_tier + 1) // 2)
        scene.emit(DefenseDiminished(who.name, stacks), Rule.DIMINISHING_DEFENSE)


def _question(
    scene: Scene, target: Defender, attack: Declared, *, spared: bool, duels: bool
) -> Question:
    state, who, attacker, name = scene.state, target.who, attack.who, attack.technique.name
    options: tuple[str, ...] = ("dodge",)
    also: list[str] = []
    prompt = f"{attacker.name} attacks {who.name}{f' with {name}' if name else ''}."
    counters = actions.can_counter(state, who)
    able = state.started and who.active and not stats.switched(state, who, "no-maneuvers")
    if counters or (spared and able):
        options = _USUAL
        price = ki.spending(state, who, _price_of_guard(scene, target, attack)).amount
        if too_dear := ki.shortfall(state, who, price):
            options = tuple(option for option in options if option != "guard")
            prompt += f" No Guard: {too_dear}"
        if flare_foundation(scene, who):
            also.append(POWER_FLARE)
        armed = not stats.switched(state, who, "no-attacks")
        aware = not attacker.hides_from(who)
        if armed and aware and exploit.plainest(state, who, attacker):
            also.append(CROSS_COUNTER)
        if bar := attack.numbers(scene, target.moment).switched("no-defend"):
            options, also = ("dodge",), []
            prompt += f" {bar.label} allows no Defend."
        mighty = attack.technique.charges >= _DUEL_CHARGES
        if duels and aware and counters and (mighty or attack.wager >= _DUEL_WAGER * who.base_tier):
            also.append("duel")
            prompt += " It can be met with a Duel."
    return Question(who.name, "defence", options, prompt, attacker.name, tuple(also))


def _vet(scene: Scene, who: Character, reply: Reply) -> None:
    """Check a defence's argument now, because it is not used until after dice are rolled."""
    if reply.option == POWER_FLARE and reply.argument:
        wager, most = wager_in(reply.argument), stats.value(scene.state, who, "capacity") // 2
        steep = f"{who.name} can wager {most} Ki at most, half their Capacity."
        scene.require(wager <= most, Rule.KI_WAGER, steep)
    elif reply.option == CROSS_COUNTER and weapons.named(who, reply.argument):
        return
    elif reply.option in (CROSS_COUNTER, "duel") and folded(reply.argument) not in ("", "power"):
        techniques.find(who, reply.argument)


def _pay(scene: Scene, target: Defender, attack: Declared) -> None:
    who, defence = target.who, target.defence
    spared = defence in actions.DEFENCES and (
        stats.switched(scene.state, who, "free-defend", target.moment)
        or karma.spent_on(scene, who, "karmic-desperation")
    )
    if not (spared or scene.forced):
        actions.require_counter(scene, who)
    spend = actions.free_counter if spared else actions.counter
    # A defence's name is also its rule's id.
    with scene.following(spend(scene, who, defence, defence)):
        if defence == "guard":
            scene.pay(who, _price_of_guard(scene, target, attack))
        elif defence == POWER_FLARE and target.argument:
            scene.pay(who, Working(), wager_in(target.argument))


def _price_of_guard(scene: Scene, target: Defender, attack: Declared) -> Working:
    who, values = target.who, scene.rules.numbers
    price = per_base_tier(values[GUARD_COST], who, "Guard", Rule.GUARD, values.house(GUARD_COST))
    if charges := min(4, attack.technique.charges):
        each, house = values[GUARD_CHARGE_COST], values.house(GUARD_CHARGE_COST)
        price += per_base_tier(charges * each, who, "Energy Charges", Rule.GUARD, house)
    return Numbers(scene.state, who, target.moment).adjusted(price, "guard_cost").at_least_zero()

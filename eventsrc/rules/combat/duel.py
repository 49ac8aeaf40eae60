"""Maneuvers: the Duel. Two attacks meet, and the best of three Clashes takes every wager."""

from attrs import Factory, define, evolve

from eventsrc.commands import Attack
from eventsrc.commands.extras import Reply
from eventsrc.errors import Refused
from eventsrc.events import (
    ActionsChanged,
    DuelBegan,
    DuelEnded,
    DuelTied,
    KiRegained,
    KiSpent,
    Rolled,
)
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.question import OPTIONS, Question
from eventsrc.model.rule import Rule
from eventsrc.model.technique import Foundation, Technique
from eventsrc.model.terms import Working
from eventsrc.names import folded
from eventsrc.rules.character import actions, conditions, effects, resources, rolls, vitals
from eventsrc.rules.combat import (
    declaration,
    defence,
    gambles,
    signatures,
    striking,
    united,
    wounding,
)
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.combat.defence import Defender
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import adversaries, circumstances, ki, stats, techniques
from eventsrc.rules.tables.modifiers import per_tier
from eventsrc.rules.tables.moment import Moment

_MOST_SUPER_STACKS = 3
_RULE = Rule.DUEL
_TO_WIN, _CLASHES = 2, 3
_MOST_TIES = 10  # A dry run's middle faces would tie for ever.
_ORDINALS = ("first", "second", "third")


@define
class Side:
    who: Character
    attack: Declared | None  # None in a Power Duel.
    helpers: united.Help = Factory(list)
    joined: united.Help = Factory(list)  # Fellow targets, with what they add to each Clash.
    won: int = 0


@define
class Result:
    """The outcome of a Duel."""

    attack: Declared | None  # The attack that goes on, or None if it was stopped.
    turned: tuple[Declared, Defender] | None = None  # The winning answer, and the attacker.
    stopped: tuple[Declared | None, ...] = ()  # The attacks that lost or drew.


def fight(scene: Scene, attack: Declared, helpers: united.Help, targets: list[Defender]) -> Result:
    """Resolve a Duel. The first target to choose a Duel rolls for all who join it."""
    leader, *others = [target for target in targets if target.defence == "duel"]
    if _escapes(scene, attack.who, leader.who):
        return Result(None)
    joined = [(it.who, 0) for it in others] + _joining(scene, targets)
    power = folded(leader.argument) == "power"
    with scene.carrying_out(leader.who.name, leader.defence):
        own = None if power else _answering(scene, attack, leader)
    name, allies = own.technique.name if own else "", tuple(who.name for who, _ in joined)
    with scene.because(DuelBegan(leader.who.name, attack.who.name, name, power, allies), _RULE):
        attack = _wager_back(scene, attack)
        first = Side(attack.who, attack, helpers)
        second = Side(leader.who, own, united.gather(scene, own) if own else [], joined)
        winner, pot = _clashes(scene, first, second)
        loser = first if winner is second else second
        ended = DuelEnded((winner or first).who.name, loser.who.name, pot, winner is None)
        with scene.because(ended, _RULE):
            for who in (first.who, second.who, *(who for who, _ in joined)):
                gambles.empty_capacity(scene, who, _RULE)
            if winner is None:
                _draw(scene, [first.who, second.who, *(who for who, _ in joined)], pot)
                return Result(None, stopped=(attack, own))
            wagers = Working().plus(pot, "the wagers of the Duel", "", _RULE)
            if winner is first:
                return Result(_winning(scene, first, attack, wagers), stopped=(own,))
            return Result(None, _turn_it_back(scene, second, attack.who, wagers), (attack,))


def _escapes(scene: Scene, attacker: Character, challenger: Character) -> bool:
    """Try a declared Duel Escape, which refunds the Action but not the Ki."""
    reply, state = questions.declared(scene, attacker, "duel-escape"), scene.state
    lack = "" if actions.can_counter(state, attacker) else f"{attacker.name} has no Counter Action."
    if not (reply and questions.use_reaction(scene, reply, lack)):
        return False
    with scene.following(actions.counter(scene, attacker, "duel-escape", _RULE)):
        if not rolls.contest(scene, attacker, challenger, "impulsive", "Duel Escape", _RULE):
            return False
        scene.emit(ActionsChanged(attacker.name, 1, attacker.actions + 1, "Duel Escape"), _RULE)
    return True


def _joining(scene: Scene, targets: list[Defender]) -> united.Help:
    state, found = scene.state, []
    for target in targets:
        who = target.who
        if target.defence == "dodge" and (reply := questions.declared(scene, who, "join")):
            most = stats.value(state, who, "capacity") // 10
            share = int(reply.argument) if reply.argument.isdecimal() else 0
            hindrance = f"{who.name} can add {most} Ki to a Clash at most." if share > most else ""
            if not actions.can_counter(state, who):
                hindrance = f"{who.name} has no Counter Action to spend."
            if questions.use_reaction(scene, reply, hindrance):
                actions.counter(scene, who, "duel", _RULE)
                target.defence = "duel"
                found.append((who, share))
    return found


def _answering(scene: Scene, attack: Declared, leader: Defender) -> Declared:
    """Declare the answering attack, Simple by default. Energy and Magic count as alike."""
    who, word = leader.who, leader.argument or leader.who.charging
    physical = attack.technique.foundation in ("", "physical")
    named = techniques.find(who, word).foundation if word else ""
    same = not named or (named == "physical") == physical
    scene.require(same, _RULE, f"{word} is not of the Foundation of the attack that it would meet.")
    fitting: Foundation = (
        "physical" if physical else defence.flare_foundation(scene, who) or "energy"
    )
    own = Attack(who.name, (attack.who.name,), word, foundation=named or fitting, free=True)
    with scene.during(Moment().knowing(kind="counter")):
        return declaration.declare(scene, who, own, charged=True)


def _wager_back(scene: Scene, attack: Declared) -> Declared:
    who, back = attack.who, attack.ki_wagered
    in_ki = back
    if adversaries.is_major(who):  # What Stamina paid goes back to Stamina.
        paid = (it.amount for it in scene.events if isinstance(it, KiSpent) and it.who == who.name)
        in_ki = min(back, sum(paid))
        resources.gain(scene, who, adversaries.STAMINA, back - in_ki, _RULE)
    if in_ki:
        terms = Working.of(in_ki, "the wager, handed back", who.name, _RULE).terms
        capacity = min(in_ki, who.capacity_used)
        scene.emit(KiRegained(who.name, in_ki, who.ki + in_ki, terms, capacity), _RULE)
    wound = attack.wound.plus(-back, "the wager, handed back", who.name, _RULE)
    return evolve(attack, wound=wound, ki_wagered=0)


def _clashes(scene: Scene, first: Side, second: Side) -> tuple[Side | None, int]:
    """Roll the Clashes. Return the winner, if any, and the total wagered."""
    pot = ties = 0
    while max(first.won, second.won) < _TO_WIN:
        number = first.won + second.won
        order = (
            (second, first)
            if _is_the_arcs(second.who) > _is_the_arcs(first.who)
            else (first, second)
        )
        # Nothing is paid until both have wagered, since the Ki left would reveal a wager.
        sealed = {side.who.name: _wager(scene, side, first, second, number) for side in order}
        stakes = [_stakes(side, sealed[side.who.name]) for side in (first, second)]
        one, other = (_roll(scene, *both) for both in zip((first, second), stakes, strict=True))
        clash = rolls.clashed(scene, f"{_ORDINALS[number]} Duel Clash", one, other)
        tied = one.total == other.total
        if tied and number + 1 < _CLASHES and ties < _MOST_TIES:
            ties += 1
            scene.emit(DuelTied(first.who.name, second.who.name), _RULE)
            continue
        for who, amount in (*stakes[0], *stakes[1]):
            if amount:
                scene.spend(who, ki.lost(who, Working.of(amount, "Duel wager", who.name, _RULE)))
            pot += amount
        if tied:
            return None, pot
        scene.emit(clash, _RULE)
        (first if clash.won else second).won += 1
    return first if first.won > second.won else second, pot


def _is_the_arcs(who: Character) -> bool:
    return who.sheet.secret or who.sheet.hidden or bool(who.sheet.minion_of)


def _wager(scene: Scene, side: Side, first: Side, second: Side, number: int) -> int:
    who, other = side.who, (second if side is first else first).who
    most = min(ki.available(who), stats.value(scene.state, who, "capacity") // 2)
    if not most:
        return 0
    prompt = f"{who.name}, the {_ORDINALS[number]} Clash with {other.name}: wager 0 to {most} Ki."
    question = Question(who.name, "wager", OPTIONS["wager"], prompt, other.name)

    def amount(reply: Reply) -> int:
        wager = defence.wager_in(reply.argument or "0")
        if wager > ki.available(who):
            raise Refused(f"{who.name} has {ki.available(who)} Ki to wager.", rule=_RULE)
        with scene.carrying_out(who.name, reply.option):
            scene.require(wager <= most, _RULE, f"{who.name} can wager {most} Ki at most.")
        return wager

    return amount(scene.ask(question, amount))


def _stakes(side: Side, wager: int) -> united.Help:
    return [
        (side.who, wager),
        *((who, min(share, ki.available(who))) for who, share in side.joined),
    ]


def _roll(scene: Scene, side: Side, stakes: united.Help) -> Rolled:
    state, who = scene.state, side.who
    technique = side.attack.technique if side.attack else Technique("")
    mods = (stats.working(state, who, stat) for stat in ("force_mod", "magic_mod"))
    flat = max(mods, key=lambda it: it.total)
    for backer, amount in stakes:
        flat = flat.plus(
            amount, "wager" if backer is who else f"from {backer.name}", backer.name, _RULE
        )
    flat += per_tier(2 * technique.charges, who, "Energy Charges", _RULE)
    edges = {
        "allies": len(side.joined) + len(side.helpers),
        "Power": circumstances.stacks(state, who, "power"),
        "Super Stacks": min(
            _MOST_SUPER_STACKS, who.stacks("super-stacks") + technique.ranks("power-burst")
        ),
        "Power Shot": signatures.ranks(technique, "power-shot"),
        "Raging": min(1, who.stacks("raging")),
        "Mindful": min(1, who.stacks("mindful")),
    }
    for label, count in edges.items():
        flat += per_tier(count, who, label, _RULE)
    with scene.during(side.attack.moment if side.attack else Moment()):
        return rolls.duel(scene, who, flat)


def _draw(scene: Scene, everyone: list[Character], pot: int) -> None:
    half = Working.of(pot // 2, "half of all that was wagered", rule=_RULE)
    for who in everyone:
        vitals.lose_life(scene, who, half, _RULE, "the drawn Duel")


def _winning(scene: Scene, side: Side, attack: Declared, wagers: Working) -> Declared:
    attack = united.with_help(scene, attack, side.helpers, in_a_duel=True)
    return evolve(attack, wound=attack.wound + wagers)


def _turn_it_back(
    scene: Scene, side: Side, loser: Character, wagers: Working
) -> tuple[Declared, Defender]:
    who = side.who
    if side.attack:
        attack = _winning(scene, side, side.attack, wagers)
        target = Defender(scene.state, loser, attack.moment.on(loser.name), defence="duel")
        striking.land(scene, attack, target, _RULE)
        wounding.wound(scene, attack, [target])
        return attack, target
    moment, nothing = Moment(who.name, loser.name, for_the_attack={}), Working()
    attack = Declared(
        who, Attack(who.name), Technique("the Power Duel"), moment, nothing, nothing, ()
    )
    target = Defender(scene.state, loser, moment, defence="duel")
    wounding.take(scene, attack, target, stats.working(scene.state, who, "might") + wagers)
    if loser.active:
        effects.begin(
            scene, loser, Effect("Overpowered", "overpowered", str(_RULE), about=who.name)
        )
        conditions.gain(scene, loser, "shaken", _RULE, source=who.name)
    return attack, target

"""Core Rules: Rounds and Turns. The engine never ends a turn or an encounter by itself."""

from collections.abc import Callable, Iterable

from eventsrc.commands import End, Next, Start
from eventsrc.errors import Refused, WayOut
from eventsrc.events import (
    CombatEnded,
    Fled,
    FleeingChanged,
    RoundStarted,
    TurnEnded,
    TurnSkipped,
    TurnStarted,
)
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.names import counted
from eventsrc.rules.character import actions, durations, effects, momentum, vitals
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.movement import falling
from eventsrc.rules.tables.modifiers import per_base_tier
from eventsrc.rules.terrain import breath, environments, weather
from eventsrc.rules.turns import initiative
from eventsrc.rules.turns.aftermath import settle

Phase = Callable[[Scene, Character], None]


def start(scene: Scene, command: Start) -> None:
    state = scene.state
    if state.started:
        raise Refused(
            f"The fight is in round {state.round}.",
            way_out=WayOut("To change the order", "order A,B"),
            rule=Rule.INITIATIVE,
        )
    if not state.standing():
        raise Refused(
            "Nobody is here to fight.",
            way_out=WayOut("Add someone, like", "add Okra C4"),
            rule=Rule.INITIATIVE,
        )
    initiative.set_the_order(scene, command.order, dict(command.initiative))
    durations.expire_with_the_round(scene)
    for who in state.standing():
        environments.at_the_outset(scene, who)
    _start_round(scene)
    _find_a_turn(scene)


def next_turn(scene: Scene, _: Next) -> None:
    state = scene.state
    if not state.started:
        raise Refused(
            "This is free play, which has no turns.",
            way_out=WayOut("Begin the fight with", "start"),
            rule=Rule.FREE_PLAY,
        )
    if not state.standing():
        raise Refused(
            "Nobody is left standing.",
            way_out=WayOut("Close the fight with", "end"),
            rule=Rule.TURNS,
        )
    if state.acting:
        _end_turn(scene)
    if not _find_a_turn(scene):
        _end_round(scene)
        _start_round(scene)
        _find_a_turn(scene)


def end(scene: Scene, _: End) -> None:
    state, rule = scene.state, Rule.ENDING
    if not state.started:
        raise Refused("No fight is under way.", rule=rule)
    with scene.because(CombatEnded(_allowances(state)), rule):
        durations.expire(scene, lambda _: True)
        for who in state.characters.values():
            effects.end(scene, who, who.effects, rule)
            vitals.release_charges(scene, who, rule)
            if who.fleeing:
                scene.emit(FleeingChanged(who.name, False, "the fight is over"), rule)
            if who.life < who.max_life:
                rest = Working.of(who.max_life // 10, "Maximum Life / 10", who.name, rule)
                vitals.regain_life(scene, who, rest, rule, "rest after the fight")
            if who.ki < who.max_ki:
                rest = Working.of(who.max_ki // 10, "Maximum Ki / 10", who.name, rule)
                vitals.regain_ki(scene, who, rest, rule)


def _allowances(state: Battlefield) -> tuple[tuple[str, int, int], ...]:
    full = ((who, *actions.allowance(state, who.sheet)) for who in state.characters.values())
    return tuple((who.name, max(0, n - who.stacks("slowed")), c) for who, n, c in full)


def _each(scene: Scene, names: Iterable[str], *phases: Phase) -> None:
    for name in list(names):
        for phase in phases:
            if (who := scene.state.characters.get(name)) and who.active:
                phase(scene, who)
    settle(scene)


def _start_round(scene: Scene) -> None:
    state = scene.state
    with scene.because(RoundStarted(state.round + 1, _allowances(state)), Rule.TURNS):
        phases = (
            momentum.at_round_start,
            falling.at_round_start,
            weather.at_round_start,
            breath.at_round_start,
        )
        _each(scene, state.order, *phases)


def _end_round(scene: Scene) -> None:
    weather.at_round_end(scene)
    _each(scene, scene.state.order, breath.at_round_end)
    durations.expire_with_the_round(scene)


def _find_a_turn(scene: Scene) -> bool:
    """Begin the next turn of this round, if there is one."""
    state = scene.state
    while slot := initiative.next_slot(state):
        for name in slot:
            if not initiative.takes_turns(state, name):
                scene.emit(TurnSkipped(name, _why_skipped(state, name)), Rule.TURNS)
        acting = tuple(name for name in slot if name not in state.acted)
        if not acting:
            # A skipped turn still has a start and an end.
            durations.expire_at_turn(scene, "start")
            _each(scene, slot, *_AT_TURN_START)
            _each(scene, slot, *_AT_TURN_END)
            durations.expire_at_turn(scene, "end")
            continue
        with scene.because(TurnStarted(acting), Rule.TURNS):
            durations.expire_at_turn(scene, "start")
            _each(scene, slot, *_AT_TURN_START)
        if any(state.characters[name].status != "fled" for name in acting):
            return True
        _end_turn(scene)
    return False


def _end_turn(scene: Scene) -> None:
    acting = scene.state.acting
    # The turn's own effects come first, so that what they bring is timed from this turn.
    _each(scene, acting, *_AT_TURN_END)
    with scene.because(TurnEnded(acting), Rule.TURNS):
        durations.expire_at_turn(scene, "end")


def _why_skipped(state: Battlefield, name: str) -> str:
    who = state.characters.get(name)
    return "removed" if who is None else "slowed" if who.active else who.status


def _get_away(scene: Scene, who: Character) -> None:
    if who.fleeing:
        scene.emit(Fled(who.name), Rule.FLEEING)


def _damage_over_time(scene: Scene, who: Character) -> None:
    if stacks := who.stacks("dot"):
        rule, source = Rule.DAMAGE_OVER_TIME, "Damage Over Time"
        loss = per_base_tier(stacks, who, f"{counted(stacks, 'stack')} of {source}", rule)
        vitals.lose_life(scene, who, loss, rule, source)


def _sapped_by(condition: str, share: int) -> Phase:
    def sap(scene: Scene, who: Character) -> None:
        if who.stacks(condition):
            vitals.lose_share(scene, who, share, Rule.CONDITIONS, f"being {condition.title()}")

    return sap


_AT_TURN_START: tuple[Phase, ...] = (
    _get_away,
    falling.at_turn_start,
    _damage_over_time,
    environments.on_the_square,
)
_AT_TURN_END: tuple[Phase, ...] = (
    environments.on_the_square,
    environments.at_turn_end,
    breath.drown,
    _sapped_by("poisoned", 10),
    _sapped_by("suffocating", 5),
)

"""Core Rules: Initiative. The order of turns, and joining or leaving it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from eventsrc.commands import Join, Leave, Reorder
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import Fled, OrderSet, Rejoined
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.effects import Change
from eventsrc.model.rule import Rule
from eventsrc.rules.character import holds, rolls, vitals
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stats
from eventsrc.rules.turns import surprise
from eventsrc.worded import Worded

_ROLL_OFFS = 5  # Those who tie roll again, so many times at most.


def takes_turns(state: Battlefield, name: str) -> bool:
    who = state.characters.get(name)
    return who is not None and who.active and not stats.switched(state, who, "skips-turn")


def up_next(state: Battlefield) -> str | None:
    waiting = [name for name in state.order if name not in state.acted]
    return next((name for name in (*waiting, *state.order) if takes_turns(state, name)), None)


def next_slot(state: Battlefield) -> list[str]:
    """Return who acts next: the first yet to act, with any Minions of the same Master."""
    waiting = [name for name in state.order if name not in state.acted]
    master = _master(state, waiting[0]) if waiting else ""
    return [name for name in waiting if _master(state, name) == master] if master else waiting[:1]


def is_up_next(state: Battlefield, name: str) -> bool:
    """Whether their turn follows this one, alone or with their fellow Minions."""
    first, master = up_next(state), _master(state, name)
    return name == first or bool(first and master and _master(state, first) == master)


def set_the_order(
    scene: Scene, named: Iterable[str], totals: Mapping[str, int], surprised: Sequence[str] = ()
) -> None:
    state = scene.state
    surprise.check(scene, surprised)
    present = [name for name, who in state.characters.items() if who.status != "fled"]
    if order := _once_each(named):
        surprise.spring(scene, surprised, {})
        scene.emit(OrderSet(_with_minions(state, order, present)), Rule.INITIATIVE)
        return
    leaders = [n for n in present if n in totals or _master(state, n) not in present]
    everyone = [state.characters[name] for name in leaders]
    scores = {
        w.name: totals[w.name] if w.name in totals else _initiative(scene, w) for w in everyone
    }
    scores |= surprise.spring(scene, surprised, scores)
    keys: dict[str, tuple[int, ...]] = {
        w.name: (scores[w.name], _agility(state, w)) for w in everyone
    }
    for _ in range(_ROLL_OFFS):
        tied = Counter(keys.values())
        in_sight = Counter(keys[w.name] for w in everyone if not w.sheet.unseen)
        for who in [w for w in everyone if tied[keys[w.name]] > 1]:
            # Asking for a die, or waiting for one, would give a hidden rival away.
            secret = who.sheet.unseen or in_sight[keys[who.name]] < 2
            pool = DicePool(who.name, "roll-off", "roll-off", unasked=secret)
            keys[who.name] += (scene.roll(pool, Rule.INITIATIVE).total,)
    leaders.sort(key=keys.__getitem__, reverse=True)
    initiatives = tuple(Change(name, scores[name]) for name in leaders)
    scene.emit(OrderSet(_with_minions(state, leaders, present), initiatives), Rule.INITIATIVE)


def reorder(scene: Scene, command: Reorder) -> None:
    """Change the order. Anyone who has had their turn this round does not get another."""
    state = _in_combat(scene)
    order = _once_each(command.order)
    if not order:
        raise Malformed("Give the new order.", way_out=WayOut("For example", "order Okra,Daikon"))
    whole = _with_minions(state, order, state.order)
    scene.emit(OrderSet(whole, overdue=_overdue(state, whole)), Rule.INITIATIVE)


def enlist(scene: Scene, who: Character, after: str = "", total: int | None = None) -> None:
    """Give a newcomer a place in the order, once there is one."""
    state = scene.state
    if not state.started:
        return
    order = [name for name in state.order if name != who.name]
    scores = {n: c.initiative for n, c in state.characters.items() if c.initiative is not None}
    master = who.sheet.minion_of
    if not after and total is None and master in order:
        after = [name for name in order if master in (name, _master(state, name))][-1]
    if after not in order and total is None and scores:
        total = _initiative(scene, who)
    if after in order:
        place = order.index(after) + 1
    else:
        slower = (n for n, name in enumerate(order) if scores.get(name, total or 0) < (total or 0))
        place = next(slower, len(order))
    order.insert(place, who.name)
    initiatives = () if total is None else (Change(who.name, total),)
    placed = OrderSet(tuple(order), initiatives, _overdue(state, order))
    scene.emit(placed, Rule.MINIONS if master else Rule.INITIATIVE)


def _overdue(state: Battlefield, order: Sequence[str]) -> tuple[str, ...]:
    """List those yet to act whose place in the order has passed.

    A hidden character's turn is not counted, since that would give it away.
    """
    in_sight = {name for name, who in state.characters.items() if not who.sheet.unseen}
    now = next((n for n, name in enumerate(order) if name in state.acting and name in in_sight), 0)
    spent = {*state.acted, *state.acting}
    return tuple(it for it in order[:now] if it not in spent and takes_turns(state, it))


def follow_new_masters(scene: Scene) -> None:
    """Before a round begins, move each Minion who changed Master to behind the new one."""
    state = scene.state
    order = list(state.order)
    for name, who in state.characters.items():
        master = who.sheet.minion_of
        if who.has_new_master and name in order and master in order:
            order.remove(name)
            last = [other for other in order if master in (other, _master(state, other))][-1]
            order.insert(order.index(last) + 1, name)
    if tuple(order) != state.order:
        scene.emit(OrderSet(tuple(order)), Rule.MINIONS)


def withdraw(scene: Scene, who: Character) -> None:
    """One who is gone keeps their place in the order, since timers end on it."""
    if who.name in scene.state.acting:
        scene.remind(f"It was {who.name}'s turn. End it to go on.")


def join(scene: Scene, command: Join) -> None:
    who = scene.state.character(command.who)
    if who.status == "fled":
        with scene.because(Rejoined(who.name), Rule.INITIATIVE):
            vitals.find_room(scene, who, anywhere=True)
            vitals.update_status(scene, who)
        if who.name in scene.state.order and not command.after and command.initiative is None:
            return
    elif not command.after and command.initiative is None:
        raise Refused(
            Worded(
                f"{who.name} is in the fight. To move their turn, add --after WHO.",
                plain=f"{who.name} is in the fight. To move their turn, choose whom it follows.",
            ),
            rule=Rule.INITIATIVE,
        )
    else:
        _in_combat(scene)
    enlist(scene, who, command.after, command.initiative)


def leave(scene: Scene, command: Leave) -> None:
    who = scene.state.character(command.who)
    if who.status == "fled":
        raise Refused(f"{who.name} has already left the fight.", rule=Rule.FLEEING)
    withdraw(scene, who)
    with scene.because(Fled(who.name), Rule.OVERRIDE):
        holds.end(scene, who)


def _in_combat(scene: Scene) -> Battlefield:
    if not scene.state.started:
        raise Refused(
            "There is no order yet.",
            way_out=WayOut("Begin the fight with", "start", "Start the fight"),
            rule=Rule.FREE_PLAY,
        )
    return scene.state


def _master(state: Battlefield, name: str) -> str:
    return state.characters[name].sheet.minion_of if name in state.characters else ""


def _initiative(scene: Scene, who: Character) -> int:
    return rolls.initiative(scene, who).total


def _agility(state: Battlefield, who: Character) -> int:
    """Return Agility, which breaks ties. Without the Score, use twice their Haste."""
    return dict(who.sheet.scores).get("agility") or 2 * stats.value(state, who, "haste")


def _once_each(named: Iterable[str]) -> list[str]:
    times = Counter(named)
    for name, count in times.items():
        if count > 1:
            raise Malformed(f"{name} is in that order twice. Name each character once.")
    return list(times)


def _with_minions(state: Battlefield, named: list[str], everyone: Iterable[str]) -> tuple[str, ...]:
    """Order those named, then the rest. A Minion who is not named follows their Master."""
    rest = [name for name in everyone if name not in named]
    leaders = named + [name for name in rest if _master(state, name) not in (*named, *rest)]
    order = [
        name
        for leader in leaders
        for name in (leader, *(m for m in rest if _master(state, m) == leader))
    ]
    return tuple(dict.fromkeys([*order, *rest]))

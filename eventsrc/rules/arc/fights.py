"""A campaign's list of fights, and the changes that pass between them and its party."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from attrs import evolve, fields

from eventsrc.commands import ChangeHouse, DropFight, ListFight, OpenFight, TakeResults, UpdateParty
from eventsrc.errors import Malformed, Refused
from eventsrc.events import (
    CharacterRenamed,
    FightDropped,
    FightListed,
    FightOpened,
    PartyUpdated,
    ResultsTaken,
    SheetChanged,
    ValueSet,
)
from eventsrc.fields import CHARACTER_FIELDS
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.campaign import Carried, Drift, ListedFight, Number, Outdated
from eventsrc.model.character import Character, Recruit, Sheet
from eventsrc.model.rule import Rule
from eventsrc.names import folded
from eventsrc.rules.arc import arrivals, house, vetting
from eventsrc.rules.character import (
    carry_over,
    conditions,
    homecoming,
    needed_entries,
    resources,
    vitals,
)
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import book

Amounts = Counter[tuple[str, str]]  # By a character's id and a stat.

_RULE = Rule.SET_UP
_POOLS: tuple[Literal["life", "ki"], ...] = ("life", "ki")
_CARRIED_APART = ("name", "former_names", "resources")


def list_fight(scene: Scene, command: ListFight) -> None:
    if not scene.state.campaign:
        raise Refused("Only a campaign has a list of fights.", rule=_RULE)
    scene.emit(FightListed(command.fight, command.file, command.title), _RULE)


def drop_fight(scene: Scene, command: DropFight) -> None:
    if (fight := _listed(scene.state, command.fight)).ended:
        raise Refused(f"{fight.file} has ended, and the party has its results.", rule=_RULE)
    scene.emit(FightDropped(fight.id, fight.file), _RULE)


def open_fight(scene: Scene, command: OpenFight) -> None:
    """Open a fight, and record any starting numbers that differ from the campaign's.

    A correction decides this step again, which is how it finds the numbers that were wrong.
    """
    fight = _listed(scene.state, command.fight)
    drift = changes(scene.state, command.began, party_of(scene.state))
    scene.emit(FightOpened(fight.id, fight.file, drift), _RULE)


def party_of(state: Battlefield) -> list[Recruit]:
    """A campaign's characters, as they would enter a fight."""
    return [homecoming.setting_out(who, (), book.of(state)) for who in state.characters.values()]


def changes(
    state: Battlefield, were: Iterable[Number], now: Iterable[Recruit]
) -> tuple[Drift, ...]:
    """The numbers that differ, under the names that the campaign's `state` has."""
    return _drift(state, were, _amounts(now))


def _amounts(party: Iterable[Recruit]) -> Amounts:
    return Counter({(it.who, it.stat): it.amount for new in party for it in numbers_of(new)})


def _drift(state: Battlefield, numbers: Iterable[Number], now: Amounts) -> tuple[Drift, ...]:
    began = Counter({(it.who, it.stat): it.amount for it in numbers})
    name = {who.sheet.id: who.name for who in state.characters.values()}
    fighters = {who for who, _ in began} & name.keys()
    return tuple(
        Drift(name[who], stat, began[who, stat], now[who, stat])
        for who, stat in {**began, **now}
        if who in fighters and began[who, stat] != now[who, stat]
    )


def _outdated(state: Battlefield, later: OpenFight, party: Sequence[Carried]) -> Outdated:
    """List a later fight's wrong starting numbers: those already known, plus this correction's."""
    now = Counter({(it.who, it.stat): it.amount for it in later.began})
    ids = {name: who.sheet.id for who in state.characters.values() for name in who.sheet.names}
    for known in state.fights[later.fight].drift:
        now[ids.get(known.who, known.who), known.stat] = known.corrected
    now.update(_amounts(it.after for it in party))
    now.subtract(_amounts(it.before for it in party))
    return Outdated(later.fight, _drift(state, later.began, now))


def numbers_of(new: Recruit) -> Iterator[Number]:
    """Life, Ki, resources and every plain number of the sheet."""
    sheet = new.sheet
    plain = [(it.name, getattr(sheet, it.name)) for it in fields(Sheet) if it.type is not bool]
    for stat, amount in (("life", new.life), ("ki", new.ki), *sheet.resources, *plain):
        if type(amount) is int and (amount or stat == "life"):
            yield Number(sheet.id, stat, amount)


def take_results(scene: Scene, command: TakeResults) -> None:
    fight = _listed(scene.state, command.fight)
    later = (it for it in command.later if it.fight in scene.state.fights)
    outdated = tuple(_outdated(scene.state, it, command.party) for it in later)
    taken = ResultsTaken(
        fight.id, fight.file, command.title, command.ended, command.result, command.step, outdated
    )
    with scene.because(taken, _RULE):
        here = {who.sheet.id for who in scene.state.characters.values()}
        joining = {*command.joining} - here if command.ended else set()
        newcomers = [it.after for it in command.party if it.after.sheet.id in joining]
        changed = [new for *_, new in _changes(scene.state, command.party)]
        _adopt(scene, command, [*changed, *newcomers])
        _carry(scene, command.party, command.spare or ())
        _join(scene, newcomers)


def _adopt(scene: Scene, command: TakeResults, party: Sequence[Recruit]) -> None:
    """Adopt the fight's own conditions, modifiers and Aspects that the party's sheets use."""
    home = scene.state.house
    if wanted := needed_entries.needed(home, command.entries, party):
        if clashes := [it for it in home.names if folded(it) in map(folded, wanted.names)]:
            raise Refused(
                f"The fight and the campaign each have another house rule called {clashes[0]}. "
                "Rename the campaign's.",
                rule=_RULE,
            )
        house.change_house(scene, ChangeHouse(wanted))


def _join(scene: Scene, newcomers: Sequence[Recruit]) -> None:
    state = scene.state
    taken = {folded(it) for it in (*state.characters, *state.latest_names())}
    welcome = []
    for new in newcomers:
        if taken.isdisjoint(map(folded, new.sheet.names)):
            welcome.append(new)
        else:
            scene.remind(f"{new.sheet.name} stays in the fight, since that name is taken here.")
    company = {"", *state.characters, *(it.sheet.name for it in welcome)}
    welcome = [
        it if it.sheet.minion_of in company else evolve(it, sheet=evolve(it.sheet, minion_of=""))
        for it in welcome
    ]
    if welcome:
        arrivals.add_recruits(scene, carry_over.with_teams(welcome))
        scene.signals.clear()


def update_party(scene: Scene, command: UpdateParty) -> None:
    with scene.because(PartyUpdated(), _RULE):
        _carry(scene, command.party)


def _listed(state: Battlefield, fight: str) -> ListedFight:
    if fight not in state.fights:
        raise Refused("That fight is not one of this campaign's.", rule=_RULE)
    return state.fights[fight]


def _carry(scene: Scene, party: Sequence[Carried], spare: Sequence[Number] = ()) -> None:
    for who, now, new in _changes(scene.state, party, spare):
        _become(scene, who, now, new)
    scene.signals.clear()  # These changes happened in another file, so they trigger no trait here.


def _changes(
    state: Battlefield, party: Sequence[Carried], spare: Sequence[Number] = ()
) -> Iterator[tuple[Character, Recruit, Recruit]]:
    """Yield each character who is here, as they are and as they will be."""
    here = {who.sheet.id: who for who in state.characters.values()}
    # Masters first, so that a Minion finds theirs under a new name.
    for before, after in sorted(party, key=lambda it: bool(it.after.sheet.minion_of)):
        if who := here.get(before.sheet.id):
            now = homecoming.setting_out(who, list(state.characters), book.of(state))
            now = evolve(now, sheet=evolve(now.sheet, bench=who.sheet.bench))
            own = {it.stat: it.amount for it in spare if it.who == who.sheet.id}
            yield who, now, homecoming.changed_by(now, before, after, own)


def _become(scene: Scene, who: Character, now: Recruit, new: Recruit) -> None:
    if new.sheet.name != who.name:
        _rename(scene, who, new.sheet.name)
    _rewrite(scene, who, now.sheet, new.sheet)
    for name, amount in new.sheet.resources:
        resources.put(scene, who, name, amount, _RULE)
    had, has = dict(now.conditions), dict(new.conditions)
    for name in had | has:
        if (more := has.get(name, 0) - had.get(name, 0)) < 0:
            conditions.lose(scene, who, name, _RULE, -more)
        elif more:
            conditions.gain(scene, who, name, _RULE, more)
    for pool in _POOLS:
        if (amount := getattr(new, pool)) != getattr(now, pool):
            scene.emit(ValueSet(who.name, pool, getattr(who, pool), amount), _RULE)
    vitals.update_status(scene, who)


def _rename(scene: Scene, who: Character, name: str) -> None:
    state = scene.state
    others = {it: former for it, former in state.renamed.items() if it != who.name}
    try:
        vetting.check_names(evolve(state.without(who.name), renamed=others), [name])
    except Malformed:
        scene.remind(f"{who.name} keeps that name here, since {name} is taken.")
    else:
        scene.emit(CharacterRenamed(who.name, who.sheet.renamed(name)), _RULE)


def _rewrite(scene: Scene, who: Character, now: Sheet, new: Sheet) -> None:
    """One event for each field, so that `why` can follow any of them."""
    if new.minion_of and new.minion_of not in scene.state.characters:
        new = evolve(new, minion_of=now.minion_of)
    changed = [
        it.name
        for it in fields(Sheet)
        if it.name not in _CARRIED_APART and getattr(now, it.name) != getattr(new, it.name)
    ]
    untold = {name: getattr(new, name) for name in changed if name not in CHARACTER_FIELDS}
    for name in (it for it in changed if it in CHARACTER_FIELDS):
        text, value = CHARACTER_FIELDS[name].text, getattr(new, name)
        sheet = evolve(who.sheet, **untold, **{name: value})
        scene.emit(
            SheetChanged(who.name, name, text(getattr(now, name)), text(value), sheet), _RULE
        )

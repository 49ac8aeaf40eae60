"""Apply the effects of a trait's row."""

from collections.abc import Sequence

from attrs import evolve

from eventsrc import commands
from eventsrc.events import ActionsChanged, ChargesChanged, KiSpent, ValueSet
from eventsrc.model import house_numbers, limits
from eventsrc.model.amounts import Modifier, Quantity, split_whole
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.squares import Square
from eventsrc.model.terms import Working
from eventsrc.model.trait import Trait
from eventsrc.rules.character import (
    amounts,
    conditions,
    durations,
    effects,
    exploit,
    one_use,
    resources,
    rolls,
    stress,
    trait_areas,
    trait_durations,
    vitals,
)
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import holdings, ki
from eventsrc.rules.tables.moment import Held, Moment
from eventsrc.rules.tables.numbers import Contribution

POOLS = ("life", "ki", "capacity", "actions", "counters", "charges")
# These grants need no target, so they happen at once. Any other waits for its command.
AT_ONCE = {
    "ki-surge": lambda name: commands.Surge(name, "ki"),
    "healing-surge": lambda name: commands.Surge(name, "healing"),
    "power-up": commands.PowerUp,
    "energy-charge": commands.Charge,
}
GRANTS = (
    *AT_ONCE,
    *("attack", "movement", "soar", "stand-up", "thrust", "grapple", "transformation"),
    *("combat-recovery", "sense", "brace", "empower", "lift", "throw", "escape", "launch", "pin"),
)


def do(scene: Scene, who: Character, held: Held, times: int, then: Sequence[Held] = ()) -> None:
    """Apply a row's effects. The rows of `then` follow wherever it comes off."""
    trait, now = held.trait, scene.moment
    rolled: dict[Modifier, Working] = {}  # An area's dice are rolled once for everyone in it.
    moments = [now]
    if trait.area:
        base = now if now.actor == who.name else Moment(who.name)
        caught = (it.name for it in trait_areas.caught(scene, who, trait))
        moments = [base.on(it)._replace(ally=it if trait.on == "ally" else "") for it in caught]
    for moment in moments:
        with scene.during(moment):
            for more in then if _to_one(scene, who, held, times, rolled) else ():
                if more.trait.note:
                    scene.remind(more.trait.note)
                do(scene, who, more, 1)
    if trait.provokes and not trait.clash:
        exploit.provoke_adjacent(scene, who, f"uses {trait.name}")


def _to_one(
    scene: Scene, who: Character, held: Held, times: int, rolled: dict[Modifier, Working]
) -> bool:
    trait, rule = held.trait, held.rule
    other = scene.state.characters.get(scene.moment.other(who.name))
    if (other is None and trait.needs_another) or (trait.on == "ally" and not scene.moment.ally):
        scene.remind(f"{who.name}'s {trait.name} has nobody to act on here.")
        return False
    if (
        trait.clash
        and other
        and not rolls.contest(scene, who, other, trait.clash, trait.name, rule, trait.against)
    ):
        if trait.provokes:
            exploit.provoke(scene, who, [other], f"fails at {trait.name}")
        return False
    ally = scene.state.characters.get(scene.moment.ally)
    whom = {"other": other, "ally": ally}.get(trait.on) or who
    if trait.modify or trait.switch:
        _modify(scene, who, whom, held, times)
    for part in trait.gain:
        name, amount = part
        if not (trait.area and part in rolled):
            share = Contribution(trait.name, rule, amount, times, gear=held.gear)
            rolled[part] = amounts.evaluate(scene, who, share)
        change_pool(scene, whom, held, name, rolled[part], lost=amount.number < 0, by=who.name)
    for name, number in trait.set:
        resources.put(scene, whom, name, number, rule)
    for name in trait.remove:
        _remove(scene, whom, name, rule)
    for name, stacks in trait.give:
        _give(scene, who, whom, held, name, min(100, stacks * times))
    if trait.mark and other:
        row = _row(scene, who, held)
        marks = [it for it in who.effects_of("mark") if (it.name, it.row) == (trait.name, row)]
        effects.end(scene, who, marks, rule)
        until = trait_durations.until(scene, who, other, trait.lasts or "fight")
        effects.begin(
            scene, who, Effect(trait.name, "mark", rule, until, about=other.name, row=row)
        )
    if trait.stress:
        stress.force_a_test(scene, whom)
    if trait.grant:
        _grant(scene, whom, held, _row(scene, who, held))
    if trait.move:
        _move(scene, who, whom, held, min(trait.move * times, limits.MAP_SIDE))
    return True


def _move(scene: Scene, who: Character, whom: Character, held: Held, squares: int) -> None:
    """The holder and an ally go where they choose, with their next move. Anyone else is pushed."""
    if held.trait.on != "other" or whom is who:
        until = durations.end_of_this_turn(scene.state)
        step = Effect(held.trait.name, "step", held.rule, until, about=str(squares))
        effects.begin(scene, whom, step)
    elif whom.status != "fled":
        toward = "" if held.trait.area else scene.moment.toward
        if whom.at and (square := Square.named(toward)):
            squares = min(squares, whom.at.distance(square)) or squares
        scene.perform(commands.Push(whom.name, toward or "away", squares, who.name))


def boon_name(scene: Scene, who: Character, held: Held) -> str:
    """The key of a row's effect on one roll or attack. A row that acts again renews its own."""
    return f"{who.name}:{held.trait.name}:{_row(scene, who, held)}"


def _row(scene: Scene, who: Character, held: Held) -> int:
    """Count the rows of the same name before this one, since each is an effect of its own."""
    rows = who.sheet.every_trait
    if held.origin == "maneuvers":
        rows = tuple(it.trait for it in holdings.of_maneuver(scene.rules, held.rule))
    elif held.origin != "traits" or held.house:
        rows = tuple(it.trait for it in holdings.passing(scene.rules, who, scene.moment))
    namesakes = [it for it in rows if it.name == held.trait.name]
    return namesakes.index(held.trait) if held.trait in namesakes else 0


def _modify(scene: Scene, who: Character, whom: Character, held: Held, times: int) -> None:
    trait, rule = held.trait, held.rule
    changes = [_times(it, times) for it in trait.modify]
    if whom is not who:  # An effect on someone else scales with its source.
        changes = [_fixed(scene, who, held, it) for it in changes]
    # An effect does not know its piece of Apparel, so the piece's bonus is read now.
    changes = [
        _fixed(scene, who, held, it) if it.amount.unit == "apparel_bonus" else it for it in changes
    ]
    # Drop changes that come to 0, such as a share of a Modifier of 0.
    if held.origin == "maneuvers":
        changes = [it for it in changes if _fixed(scene, who, held, it).amount.number]
        if not (changes or trait.switch):
            return
    changes = amounts.settled(scene, who, changes, trait.name, rule)
    lasts, row = trait_durations.of(held), _row(scene, who, held)
    if (boons := trait_durations.boons(scene, trait, lasts)) is not None:
        boon = Trait(
            trait.name,
            modify=tuple(it for it in changes if it.stat != "reach"),
            switch=trait.switch,
        )
        boons[whom.name, boon_name(scene, who, held)] = [held._replace(trait=boon)]
        # Melee Range is read from the character, and not from the moment.
        if reach := [it for it in changes if it.stat == "reach"]:
            whole, scaled = split_whole(reach)
            effect = Effect(
                trait.name,
                "trait",
                rule,
                durations.end_of_this_turn(scene.state),
                whole,
                amounts=scaled,
            )
            effects.begin(scene, whom, evolve(effect, row=row, spent_by="either"))
        return
    whole, scaled = split_whole(changes)
    until, form = (
        trait_durations.until(scene, who, whom, lasts),
        trait_durations.form_for(who, held, lasts),
    )
    effect = Effect(trait.name, "trait", rule, until, whole, form, False, scaled, trait.switch)
    if spent_by := one_use.spent_by(trait):
        effect = evolve(effect, until=None, spent_by=spent_by)
    effects.begin(scene, whom, evolve(effect, row=row))


def _times(modifier: Modifier, times: int) -> Modifier:
    amount = modifier.amount
    if amount.unit == "x":
        times = min(times, 3)  # So that the fraction stays within an amount's limits.
        number, over = min(amount.number**times, 1_000_000), min(amount.over**times, 10_000)
        return modifier._replace(amount=amount._replace(number=number, over=over))
    number = max(-1_000_000, min(amount.number * times, 1_000_000))
    return modifier._replace(amount=amount._replace(number=number))


def _fixed(scene: Scene, who: Character, held: Held, modifier: Modifier) -> Modifier:
    amount = modifier.amount
    if amount.multiplies:
        return modifier
    number = amounts.scaled(
        scene, who, Contribution(held.trait.name, held.rule, amount, gear=held.gear)
    ).total
    return modifier._replace(amount=Quantity(number, amount.sides))


def change_pool(
    scene: Scene,
    who: Character,
    held: Held,
    name: str,
    gain: Working,
    *,
    lost: bool = False,
    by: str = "",
) -> None:
    rule, title, loss = held.rule, held.trait.name, Working() - gain
    match name, lost:
        case "life", False:
            vitals.regain_life(scene, who, gain, rule, title)
        case "life", True:
            # A condition's damage has no causer, but a Backlash counts as self-inflicted.
            damage = held.origin == "conditions"
            vitals.lose_life(scene, who, loss, rule, title, "" if damage else by, damage=damage)
        case "ki", False:
            vitals.regain_ki(scene, who, gain, rule)
        case "ki", True:
            scene.emit(ki.lost(who, loss), rule)
        case "capacity", False:
            if back := min(gain.total, who.capacity_used):
                vitals.regain_ki(scene, who, Working(), rule, back)
        case "capacity", True:
            scene.emit(KiSpent(who.name, 0, who.ki, (), loss.total), rule)
        case "actions", _:
            if change := max(-who.actions, min(gain.total, 100 - who.actions)):
                scene.emit(ActionsChanged(who.name, change, who.actions + change, title), rule)
        case "counters", _:
            now = max(0, min(who.counters + gain.total, 100))
            scene.emit(ValueSet(who.name, "counters", who.counters, now), rule)
        case "charges", _:
            most = scene.rules.numbers[house_numbers.MOST_CHARGES]
            now = max(0, min(who.charges + gain.total, most))
            if now:
                scene.emit(ChargesChanged(who.name, now, who.charging), rule)
            else:
                vitals.release_charges(scene, who, rule)
        case _:
            resources.gain(scene, who, name, gain.total, rule, held.trait.most)


def _remove(scene: Scene, who: Character, name: str, rule: str) -> None:
    if name == "transformations":
        stress.drop_out(scene, who)
    elif name == "power":
        effects.end(scene, who, who.effects_of("power"), rule)
    else:
        conditions.lose(scene, who, name, rule)


def _give(
    scene: Scene, who: Character, whom: Character, held: Held, name: str, stacks: int
) -> None:
    lasts, foe = held.trait.lasts or "fight", scene.moment.other(whom.name)
    if (boons := trait_durations.boons(scene, held.trait, lasts)) is not None and not whom.stacks(
        name
    ):
        rows = holdings.of_condition(scene.rules, name, stacks, foe)
        boons[whom.name, f"{boon_name(scene, who, held)}:{name}"] = [
            it for it in rows if not it.trait.when
        ]
        return
    source, until = (
        trait_durations.form_for(who, held, lasts) or foe,
        trait_durations.until(scene, who, whom, lasts),
    )
    conditions.gain(scene, whom, name, held.rule, stacks, until, source, renew=held.trait.renew)


def _grant(scene: Scene, who: Character, held: Held, row: int) -> None:
    maneuver, title = held.trait.grant, held.trait.name
    if maneuver in AT_ONCE:
        scene.perform(AT_ONCE[maneuver](who.name))
        return
    until = durations.end_of_this_turn(scene.state)
    effects.begin(scene, who, Effect(title, "grant", held.rule, until, about=maneuver, row=row))

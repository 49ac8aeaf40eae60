"""The maneuvers of rows/maneuvers.toml: who has each, and using one."""

from eventsrc import names
from eventsrc.commands import Use
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.names import counted, quoted, titled
from eventsrc.rules.character import durations, effects, trait_targets, trait_use
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import bases, holdings
from eventsrc.rules.tables.book import Entry, Rulebook
from eventsrc.rules.tables.moment import Moment
from eventsrc.rules.tables.numbers import Numbers

_RANKS_TO_OPEN = 2


def open_to(rules: Rulebook, who: Character) -> dict[str, Entry]:
    return {key: it for key, it in rules.entries("maneuvers").items() if not _lack(who, it)}


def main_row(rules: Rulebook, key: str) -> Trait:
    return rules.rows("maneuvers", key)[0]


def named(rules: Rulebook, who: Character, word: str) -> str:
    """Return the maneuver that a word stands for, or "". Their own traits and gear come first."""
    rows = (*who.sheet.every_trait, *(it.trait for it in holdings.held(rules, who, None)))
    own = names.candidates(word, [it.name for it in rows] + [it.name for it in who.sheet.gear])
    had, whole = {it.rule for it in open_to(rules, who).values()}, names.folded(word)
    if own:
        return whole if whole in had and whole not in map(names.folded, own) else ""
    if whole in (it.rule for it in rules.entries("maneuvers").values()):
        return whole
    return names.resolve(word, sorted(had), "maneuver") if names.candidates(word, had) else ""


def use(scene: Scene, who: Character, maneuver: str, command: Use) -> None:
    key = _variant(scene.rules, maneuver, command)
    entry, rows = scene.rules.entries("maneuvers")[key], holdings.of_maneuver(scene.rules, key)
    scene.require(not (lack := _lack(who, entry)), entry.rule, lack)
    first, *others = (it for it in rows if it.trait.when == "use")
    target = command.target if first.trait.needs_a_target else ""
    moment = Moment(
        who.name,
        target,
        technique=tuple(it for it in rows if not it.trait.when and not first.trait.grant),
        ally=target if first.trait.needs_an_ally else "",
    ).knowing(toward=command.toward)
    numbers = Numbers(scene.state, who, moment)
    if first.trait.needs_a_target:
        _check_the_target(scene, who, first.trait, target, entry.rule)
    if target and first.trait.tests and not numbers.times(first):
        far = counted(occupancy.apart(scene.state, who, scene.state.character(target)), "Square")
        scene.require(False, Rule.RANGE, f"{target} is {far} away, too far for {entry.title}.")
    trait_use.use_as_one(scene, who, first, [it for it in others if numbers.times(it)], moment)
    if who.active and any(it.trait.when == "ends" for it in rows):
        until = durations.end_of_next_turn(scene.state, who)
        effects.begin(scene, who, Effect(entry.title, "maneuver", entry.rule, until, idle=True))


def _lack(who: Character, entry: Entry) -> str:
    """Say why they do not have a maneuver, or return "" if they do."""
    if entry.skill and (ranks := bases.ranks(who, entry.skill)) < _RANKS_TO_OPEN:
        needed = f"{_RANKS_TO_OPEN} ranks in {titled(entry.skill)}"
        return f"{entry.title} needs {needed}, and {who.name} has {ranks}."
    if entry.ability and entry.ability not in who.sheet.abilities:
        return f"{entry.title} is not among {who.name}'s abilities."
    return ""


def _variant(rules: Rulebook, maneuver: str, command: Use) -> str:
    """Choose the variant of a maneuver that matches the given target and direction."""

    def fit(key: str) -> tuple[bool, bool]:
        row = main_row(rules, key)
        return row.is_aimed == bool(command.toward), row.needs_a_target == bool(command.target)

    key = max(
        (key for key, it in rules.entries("maneuvers").items() if it.rule == maneuver), key=fit
    )
    trait_targets.check_the_aim([main_row(rules, key)], command.toward)
    return key


def _check_the_target(scene: Scene, who: Character, row: Trait, target: str, rule: str) -> None:
    if not target:
        example = f"use {quoted(who.name)} {rule} --on TARGET"
        raise Malformed(f"{row.name} is used on somebody.", way_out=WayOut("Say whom", example))
    other = scene.state.character(target)
    trait_targets.check(scene.state, who, row, target)
    if other is who:
        raise Refused(f"{row.name} is used on somebody else.", rule=rule)
    if other.status == "fled":
        raise Refused(f"{target} has left the fight.", rule=Rule.FLEEING)
    if not row.needs_an_ally:
        scene.require(other.active, Rule.DEFEATED, f"{target} is Defeated.")
        scene.require(not who.is_ally(other), rule, f"{target} is no Opponent of {who.name}'s.")

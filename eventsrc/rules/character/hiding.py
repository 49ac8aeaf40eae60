"""Maneuvers: Hide and Search.

A character is Hidden from particular Opponents, who are Oblivious to them. This is a rule of the
game, unlike a sheet's `hidden`, which is about what the players are shown.
"""

from eventsrc.commands import Hide, Search
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.rule import Rule
from eventsrc.names import listed, quoted, titled
from eventsrc.rules.character import actions, effects, rolls
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import cover, stats

HIDE, SEARCH = "hide", "search"
_RANKS = 2


def hide(scene: Scene, command: Hide) -> None:
    state, who = scene.state, actions.able(scene, command.who)
    _require_ranks(scene, who, "stealth", HIDE)
    foes = [it for it in state.standing() if not (who.is_ally(it) or _in_reach(state, who, it))]
    if not foes:
        raise Refused(
            f"{who.name} can only Hide from an Opponent whose Melee Range they are outside.",
            rule=HIDE,
        )
    if len(who.effects) + sum(not who.hides_from(it) for it in foes) > limits.EFFECTS:
        raise Refused(f"That is too many to Hide from: {limits.EFFECTS} effects are the most.")
    with scene.following(actions.spend(scene, who, HIDE, HIDE, per_round=1)):
        attempt = rolls.skill(scene, who, "stealth")
        for foe in foes:
            clash = rolls.clashed(
                scene, "Hide Clash", attempt, rolls.skill(scene, foe, "perception")
            )
            with scene.because(clash, HIDE):
                if clash.won and not who.hides_from(foe):
                    hidden = Effect("Hidden", "hiding", str(Rule.HIDDEN), about=foe.name)
                    effects.begin(scene, who, hidden)


def search(scene: Scene, command: Search) -> None:
    state, who = scene.state, actions.able(scene, command.who)
    _require_ranks(scene, who, "perception", SEARCH)
    sought = state.character(command.target) if command.target else _only_hider(state, who)
    if not (sought.active and sought.hides_from(who)):
        raise Refused(f"{sought.name} is not Hidden from {who.name}.", rule=SEARCH)
    with scene.following(actions.spend(scene, who, SEARCH, SEARCH, per_round=1)):
        attempt = rolls.skill(scene, who, "perception")
        clash = rolls.clashed(scene, "Search Clash", attempt, rolls.skill(scene, sought, "stealth"))
        with scene.because(clash, SEARCH):
            if clash.won:
                reveal(scene, sought, who, SEARCH)


def hindrance(who: Character, target: Character) -> str:
    """Say why `who` cannot target them, or return an empty string if they can."""
    if target.hides_from(who):
        return f"{target.name} is Hidden from {who.name}, who cannot target them."
    return ""


def require_aware(scene: Scene, who: Character, *targets: str) -> None:
    """Refuse a target to whom `who` is Oblivious. A name that is not a character's passes."""
    for name in dict.fromkeys(targets):
        if target := scene.state.characters.get(name):
            scene.require(not target.hides_from(who), Rule.HIDDEN, hindrance(who, target))


def reveal(scene: Scene, who: Character, to: Character, rule: str = Rule.HIDDEN) -> None:
    effects.end(scene, who, [it for it in who.effects_of("hiding") if it.about == to.name], rule)


def at_turn_end(scene: Scene, who: Character) -> None:
    state = scene.state
    for foe in filter(None, map(state.characters.get, who.hidden_from)):
        if _in_reach(state, who, foe) and not cover.screened(state, who, foe):
            reveal(scene, who, foe)


def end_if_moot(scene: Scene, who: Character) -> None:
    """End being Hidden, unless the two are still Opponents and both in the fight."""
    for effect in who.effects_of("hiding"):
        foe = scene.state.characters.get(effect.about)
        if not (foe and foe.active and who.active) or who.is_ally(foe):
            effects.end(scene, who, [effect], Rule.HIDDEN)


def _in_reach(state: Battlefield, who: Character, foe: Character) -> bool:
    """Whether `who` is in the foe's Melee Range. Without a grid, nobody is known to be."""
    far = occupancy.distance(state, foe, who)
    return far is not None and far <= foe.reach


def _require_ranks(scene: Scene, who: Character, skill: str, maneuver: str) -> None:
    lack = f"{titled(maneuver)} takes {_RANKS} ranks in {titled(skill)}."
    scene.require(stats.ranks(who, skill) >= _RANKS, maneuver, lack)


def _only_hider(state: Battlefield, who: Character) -> Character:
    hiders = [it for it in state.standing() if it.hides_from(who)]
    # Having to choose would tell the players of somebody whom they are not shown.
    shown = [it for it in hiders if who.sheet.hidden or not it.sheet.hidden] or hiders
    if not shown:
        raise Refused(f"Nobody is Hidden from {who.name}.", rule=SEARCH)
    if shown[1:]:
        raise Malformed(
            f"{listed(it.name for it in shown)} are Hidden from {who.name}.",
            way_out=WayOut("Say whom to seek", f"search {quoted(who.name)} TARGET"),
        )
    return shown[0]

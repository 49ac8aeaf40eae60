"""What weather does as rounds begin and end, and how a character stands up to it."""

from collections.abc import Callable

from eventsrc import names
from eventsrc.commands import Brace, Resist
from eventsrc.errors import Refused, WayOut
from eventsrc.events import Checked
from eventsrc.model.character import Character
from eventsrc.model.dice import ARC
from eventsrc.model.effects import Effect, Until
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.model.zone import Zone
from eventsrc.names import quoted
from eventsrc.rules.character import actions, checks, conditions, durations, effects, exploit, rolls
from eventsrc.rules.character.vitals import lose_life
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import aim
from eventsrc.rules.movement import dragging
from eventsrc.rules.movement.collision import Shove
from eventsrc.rules.movement.forced import Course, Mover
from eventsrc.rules.tables import ki, stats, surroundings
from eventsrc.rules.tables.modifiers import per_base_tier
from eventsrc.rules.tables.weathers import FAMILY_SKILLS, WEATHERS

_TIERS = Rule.WEATHER_TIERS
_DRAG = 3
# A family of weather goes by its own name, or by that of any of its forms.
FAMILIES = {family: family for family in FAMILY_SKILLS}
FAMILIES |= {name: w.family for name, w in WEATHERS.items() if w.family in FAMILY_SKILLS}


def at_round_start(scene: Scene, who: Character) -> None:
    felt = surroundings.weather(scene.state, who)
    for name, zone in surroundings.exposed_to(scene.state, who).items():
        effect = _HARM.get(name) or (_HINDRANCE.get(name) if name in felt else None)
        if effect and who.active:
            effect(scene, who, zone, WEATHERS[name].tier)


def at_round_end(scene: Scene) -> None:
    """Lightning. Neither the Perception check nor a Transformation keeps it off."""
    state, rule = scene.state, Rule.LIGHTNING
    exposed = [who for who in state.standing() if "storm" in surroundings.exposed_to(state, who)]
    if not exposed or rolls.d10(scene, ARC, "lightning", "the Storm", rule) > 2:
        return
    with scene.following(len(scene.events) - 1):
        [who] = rolls.pick(scene, exposed, 1, "target", "the lightning's target", rule)
        saved = rolls.judged(
            rolls.save(scene, who, "impulsive"), rolls.target_number(state, hard=True)
        )
        with scene.because(saved, rule):
            if not saved.passed:
                dice = rolls.several(2, 10, "lightning")
                loss = rolls.amount(scene, who.name, "lightning-damage", "lightning", dice, rule)
                maker = surroundings.exposed_to(state, who)["storm"].maker
                lose_life(scene, who, loss, rule, "lightning", maker)


def resist(scene: Scene, command: Resist) -> None:
    """The once-a-round Skill Check to ignore a family of weather."""
    state, rule = scene.state, Rule.IGNORING_WEATHER
    who = actions.able(scene, command.who)
    here = [WEATHERS[zone.name] for zone in surroundings.weather_over(state, who)]
    families = [weather.family for weather in here]
    kind = names.folded(command.weather).partition(":")[0]
    if f"{kind}:" in families and FAMILIES.get(kind) not in families:
        raise Refused(
            "No Skill Check ignores a weather that has a tier.",
            way_out=WayOut("Try", f"brace {quoted(who.name)}", "Brace"),
            rule=rule,
        )
    family = _family(command.weather, [f for f in families if f in FAMILY_SKILLS])
    if family not in families:
        raise Refused(f"There is no {family} weather where {who.name} is.", rule=rule)
    skill = FAMILY_SKILLS[family]
    needed = rolls.target_number(state, hard=any(w.hard for w in here if w.family == family))
    with scene.following(actions.spend(scene, who, f"resist-{family}", rule, 0, per_round=1)):
        if skill == "clairvoyance" and not stats.ranks(who, skill):
            check = Checked(who.name, "Clairvoyance, with no ranks", 0, needed, passed=False)
        else:
            check = rolls.judged(rolls.skill(scene, who, skill), needed)
        with scene.because(check, rule):
            if check.passed:
                until = durations.start_of_next_turn(state, who)
                shelter = Effect(
                    f"ignoring the {family}", "shelter", str(rule), until, about=family
                )
                effects.begin(scene, who, shelter)


def brace(scene: Scene, command: Brace) -> None:
    who, rule = actions.able(scene, command.who), Rule.BRACE
    checks.require_training(scene, who, "survival", "Brace", rule)
    with scene.following(actions.spend(scene, who, "brace", rule, per_round=1)):
        tiers = "2" if stats.ranks(who, "survival") >= 4 else "1"
        until = durations.start_of_next_turn(scene.state, who)
        effects.begin(scene, who, Effect("Brace", "brace", str(rule), until, about=tiers))
        exploit.provoke_adjacent(scene, who, "braces")


def _family(word: str, present: list[str]) -> str:
    if not word and len(set(present)) == 1:
        return present[0]
    return FAMILIES[names.resolve(word, FAMILIES, "weather that a Skill Check ignores, called")]


def _magma(scene: Scene, who: Character, *_: object) -> None:
    if who.verticality or surroundings.sheltered(who, "hot"):
        return
    if who.at is None:
        scene.remind(
            f"If {who.name} stands in magma, that is {2 * who.tier}d10 Lethal Damage: "
            f"damage {quoted(who.name)} N"
        )
    if under := next(filter(None, map(scene.state.magma_at, who.squares)), None):
        dice = rolls.several(2 * who.tier, 10, "magma")
        loss = rolls.amount(scene, who.name, "magma", "magma", dice, Rule.MAGMA)
        lose_life(scene, who, loss, Rule.MAGMA, "magma", under.maker)


def _scorch(scene: Scene, who: Character, zone: Zone, _: int) -> None:
    loss = per_base_tier(10, who, "Hot (tier 3)", _TIERS)
    lose_life(scene, who, loss, _TIERS, "cataclysmic heat", zone.maker)


def _bolt(scene: Scene, who: Character, zone: Zone, tier: int) -> None:
    if rolls.d10(scene, who.name, "lightning", "the Storm", _TIERS) > tier:
        return
    with scene.following(len(scene.events) - 1):
        loss = Working.of(6 * tier, f"6 x weather tier {tier}", rule=_TIERS)
        lose_life(scene, who, loss, _TIERS, "lightning", zone.maker)
        if tier == 3 and "storm:3" in surroundings.weather(scene.state, who):
            until = Until(scene.state.round, "", "end")
            conditions.gain(scene, who, "impediment", _TIERS, until=until)


def _chill(scene: Scene, who: Character, *_: object) -> None:
    loss = per_base_tier(10, who, "Cold (tier 3)", _TIERS)
    scene.emit(ki.lost(who, loss), _TIERS)


def _drag(scene: Scene, who: Character, zone: Zone, _: int) -> None:
    if who.footprint is None:
        scene.remind(f"The Tornado drags {who.name} {_DRAG} Squares. Push them by hand.")
    elif zone.spots:
        squares = min(_DRAG, who.footprint.distance(zone.spots[0]))
        mover = Mover(scene, who.name, Shove(scene.state.characters.get(zone.maker)), _TIERS)
        if squares and dragging.pried_loose(scene, who, mover.shove.by):
            mover.travel(Course(aim.between(who, zone.spots[0])), squares)


def _quake(scene: Scene, who: Character, *_: object) -> None:
    conditions.gain(scene, who, "prone", _TIERS)


Onset = Callable[[Scene, Character, Zone, int], None]
# The respite after a Transformation protects against `_HINDRANCE`, but not against these.
_HARM: dict[str, Onset] = {"volcanic": _magma, "hot:3": _scorch}
_HARM |= {f"storm:{tier}": _bolt for tier in (1, 2, 3)}
_HINDRANCE: dict[str, Onset] = {"cold:3": _chill, "tornado:3": _drag, "earthquake:3": _quake}

"""The one table of corrections: each change of the rules that an old fight could notice.

The code holds today's rules alone, and each step records the revision that decided it. Where the
two disagree, a row here is what tells a corrected rule from a forged outcome. So a row should be
as narrow as it can be. Rewording a label or a prompt needs none, nor does a rule that hangs on new
data.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from eventsrc import events as e
from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.rule import Rule


class Versions(NamedTuple):
    """A step as it was recorded and as today's rules decide it, with the state before it."""

    before: Battlefield
    recorded: Sequence[e.Event]
    today: Sequence[e.Event]  # Empty if they refuse it.


class Correction(NamedTuple):
    revision: int  # The first that has it.
    change: str  # The rule as it now is, for the ARC.
    # The first outcome that differs cites one of these: itself, in its working, or in a cause.
    rules: tuple[Rule | str, ...]
    # Whether it could matter on a Battlefield, as that was before or after the step.
    where: Callable[[Battlefield], bool] = lambda state: True
    when: Callable[[Versions], bool] = lambda step: True  # Whether it could matter in this step.


def _an_effect_changes(stat: str, state: Battlefield, but: str = "") -> bool:
    return any(
        change.stat == stat
        for who in state.characters.values()
        for effect in who.effects
        if effect.kind != but
        for change in effect.changes
    )


def _haste_is_changed(state: Battlefield) -> bool:
    return (
        _an_effect_changes("haste", state)
        or any(who.stacks("prone") for who in state.characters.values())
        or any(zone.name in ("tornado:2", "tornado:3") for zone in state.zones)
    )


def _collisions(events: Sequence[e.Event]) -> list[e.Collided]:
    return [event for event in events if isinstance(event, e.Collided)]


def _wide(step: Versions, name: str) -> bool:
    body = step.before.characters.get(name) or step.before.features.get(name)
    return body is not None and len(body.squares) > 1


def _a_wide_body_collides(step: Versions) -> bool:
    return any(_wide(step, collided.who) for collided in _collisions(step.recorded))


def _a_feature_as_hard_is_hit(step: Versions) -> bool:
    features = step.before.features
    return any(
        old.into != new.into and features[old.into].hardness == features[new.into].hardness
        for old, new in zip(_collisions(step.recorded), _collisions(step.today), strict=False)
        if old.into in features and new.into in features
    )


def _attacks(step: Versions) -> list[e.Attacked]:
    return [event for event in step.recorded if isinstance(event, e.Attacked)]


def _a_wide_body_is_in_an_attack(step: Versions) -> bool:
    return any(_wide(step, name) for it in _attacks(step) for name in (it.who, *it.targets))


def _someone_charges_in(step: Versions) -> bool:
    return any(getattr(event, "how", "") == "assault" for event in step.recorded)


def _a_free_attack_holds_charges(step: Versions) -> bool:
    holding = {who.name for who in step.before.characters.values() if who.charges}
    spent = any(isinstance(event, e.ChargesChanged) for event in step.recorded)
    return not spent and any(it.who in holding for it in _attacks(step))


def _the_table_rolls(step: Versions) -> bool:
    return any(isinstance(it, e.QuestionAnswered) and it.kind == "roll" for it in step.recorded)


def _gridless(state: Battlefield) -> bool:
    return not state.settings.grid


def _heights_without_a_grid(state: Battlefield) -> bool:
    bodies: list[Body] = [*state.characters.values(), *state.features.values()]
    return not state.settings.grid and any(body.verticality for body in bodies)


def _painted(name: str, state: Battlefield) -> bool:
    given = (who.environment for who in state.characters.values())
    return name in (*given, *(zone.name for zone in state.zones))


def _a_body_straddles_a_zone(state: Battlefield) -> bool:
    return any(
        len({zone.covers(square) for square in who.squares}) > 1
        for who in state.characters.values()
        for zone in state.zones
    )


def _moves(events: Sequence[e.Event]) -> Iterator[e.Moved]:
    return (event for event in events if isinstance(event, e.Moved))


def _a_large_body_picks_a_way(step: Versions) -> bool:
    zones = step.before.zones
    hazards = any(zone.spots or zone.name in ("bog", "underwater") for zone in zones)
    return hazards and any(_wide(step, move.who) for move in _moves(step.recorded))


def _a_move_meets_water(step: Versions) -> bool:
    state = step.before
    dives = (
        isinstance(it, e.VerticalityLost) and it.how in ("move", "boost") for it in step.recorded
    )
    return (any(dives) and _painted("underwater", state)) or any(
        state.zone_at("environment", square).name == "underwater"
        for move in _moves(step.recorded)
        if move.how in ("move", "boost") and move.who in state.characters
        for stop in move.path
        for square in evolve(state.characters[move.who], at=stop).squares
    )


def _a_held_breath_is_moved(step: Versions) -> bool:
    holding = {who.name for who in step.before.characters.values() if who.breath}
    travel = (e.Moved, e.VerticalityGained, e.VerticalityLost)
    return any(isinstance(event, travel) and event.who in holding for event in step.recorded)


def _the_ground_is_hit(step: Versions) -> bool:
    on_ice = any(isinstance(it, e.LifeLost) and it.rule == Rule.ICE for it in step.recorded)
    return on_ice or any(collided.kind == "ground" for collided in _collisions(step.recorded))


def _a_second_eruption(step: Versions) -> bool:
    zones = [
        *step.before.zones,
        *(it.zone for it in step.recorded if isinstance(it, e.ZonePainted)),
    ]
    return sum(zone.name == "volcanic" for zone in zones) > 1


def _the_flight_page_could_intrude(state: Battlefield) -> bool:
    flyers = (
        it.has("dragon-flight") or it.has("frequent-flyer") for it in state.characters.values()
    )
    return not state.settings.flight and (_painted("space", state) or any(flyers))


def _someone_hurts_themselves(step: Versions) -> bool:
    return any(isinstance(event, e.LifeLost) and event.by == event.who for event in step.recorded)


def _a_climb_ends_in_a_collision(step: Versions) -> bool:
    climbs = any(isinstance(it, (e.VerticalityGained, e.VerticalityLost)) for it in step.recorded)
    return climbs and any(it.kind in ("feature", "character") for it in _collisions(step.recorded))


def _a_move_aside_says_how(step: Versions) -> bool:
    answers = (it for it in step.recorded if isinstance(it, e.QuestionAnswered))
    return any(it.option == "move" and it.argument for it in answers)


def _a_volcano_erupts(step: Versions) -> bool:
    return any(isinstance(it, e.ZonePainted) and it.zone.name == "volcanic" for it in step.recorded)


def _water_is_laid(step: Versions) -> bool:
    return any(isinstance(it, e.ZonePainted) and it.zone.name == "water" for it in step.recorded)


def _a_label_is_given(step: Versions) -> bool:
    return any(
        isinstance(it, e.ConditionGained) and it.condition in _LABELS for it in step.recorded
    )


def _a_profile_is_used(step: Versions) -> bool:
    return any(it.technique in _UNFINISHED_PROFILES for it in _attacks(step))


def _a_profile_is_learnt(step: Versions) -> bool:
    sheets = (event.sheet for event in step.today if isinstance(event, e.SheetChanged))
    return any(technique.profile for sheet in sheets for technique in sheet.techniques)


_LABELS = {
    *("blinded", "compelled", "drained", "fatigued", "impaired", "pinned", "sleeping"),
    *("staggered", "stress-exhaustion", "transfigured", "super-stacks"),
    *("raging", "mindful", "superior", "undying", "surging", "determined"),
}
_UNFINISHED_PROFILES = {
    *("Blitz", "Crushing", "Powered", "Sweeping", "Clearing", "Concentrated", "Wave"),
    *("Fire", "Ice", "Lightning", "Poison", "Water", "Wind"),
}
_OF_AN_ATTACK = (Rule.ATTACK, Rule.DAMAGE, Rule.TECHNIQUES, Rule.DIMINISHING_DEFENSE, Rule.KI)
# What a character does or suffers: a condition can bar it, price it or change its dice.
_A_CHARACTERS_OWN = (
    *(*_OF_AN_ATTACK, Rule.CONDITIONS, Rule.STATES, Rule.STRESS, "super-stacks", Rule.AREAS),
    *(Rule.ACTIONS, Rule.TURNS, Rule.DEFEATED, Rule.KI_WAGER, Rule.SIGHT, Rule.QUESTION),
    *(Rule.MOVEMENT, Rule.EXPLOIT, Rule.THRUST, Rule.SURGE, Rule.POWER_UP, Rule.COMBAT_RECOVERY),
)
# What is cited where a Square's ground, environment, weather or light is felt.
_SURROUNDINGS = (
    *(Rule.HARDNESS, Rule.HARDNESS_LEVELS, Rule.SIGHT, Rule.SKILL_IMPEDIMENT, Rule.LIGHT_LEVELS),
    *(Rule.UNDERWATER, Rule.UPPER_ATMOSPHERE, Rule.SPACE, Rule.BOG, Rule.IGNORING_WEATHER),
    *(Rule.SUNNY, Rule.FOG, Rule.WINDS, Rule.RAIN, Rule.LIGHTNING, Rule.COLD, Rule.ICE, Rule.HOT),
    *(Rule.MAGMA, Rule.WEATHER_TIERS, Rule.SAVING_THROW, Rule.SKILL_CHECK, Rule.CRITICALS),
    *(Rule.MOVEMENT, Rule.KI, Rule.KNOCKBACK, Rule.CLASH, Rule.QUESTION),
)
_MOVES = (Rule.MOVEMENT, Rule.FLIGHT, Rule.DRAGON_FLIGHT)
_COLLISIONS = (
    Rule.FEATURE_COLLISION,
    Rule.CHARACTER_COLLISION,
    Rule.FEATURE_ON_FEATURE,
    Rule.QUESTION,
)

CORRECTIONS: tuple[Correction, ...] = (
    Correction(
        2,
        "Breath in Space goes by Tenacity with every effect but a Transformation.",
        (Rule.SPACE,),
        lambda state: _an_effect_changes("tenacity", state, but="form"),
    ),
    Correction(
        2,
        "A tie for Initiative goes by Haste with its effects, as the roll does.",
        (Rule.INITIATIVE,),
        lambda state: not state.started and _haste_is_changed(state),
    ),
    Correction(
        2,
        "Power Up adds a quarter of Capacity with every effect but Power itself.",
        (Rule.POWER_UP,),
        lambda state: _an_effect_changes("capacity", state, but="power"),
    ),
    Correction(
        3,
        "A wide body or Feature meets all that it reaches in one step, and suffers the worst.",
        _COLLISIONS,
        when=_a_wide_body_collides,
    ),
    Correction(
        3,
        "Which of two equally hard Features is hit no longer depends on the compass.",
        _COLLISIONS,
        when=_a_feature_as_hard_is_hit,
    ),
    Correction(
        3,
        "A Feature collides with a ceiling that has a material.",
        (Rule.CEILING,),
        lambda state: state.settings.ceiling_material is not None,
        lambda step: any(it.who in step.before.features for it in _collisions(step.today)),
    ),
    Correction(
        3,
        "A Line holds every Square that its centre line crosses.",
        (Rule.AREAS,),
        when=lambda step: any(it.shape.startswith("line") for it in _attacks(step)),
    ),
    Correction(
        3,
        "An area from or at a large body spreads from its middle.",
        (Rule.AREAS, Rule.RANGE),
        when=_a_wide_body_is_in_an_attack,
    ),
    Correction(
        3,
        "Charging Assault runs between the nearest Squares of the two bodies.",
        (Rule.CHARGING_ASSAULT, Rule.DROP_DOWN),
        when=_someone_charges_in,
    ),
    Correction(
        3,
        "A hit, or leaving the edge, spoils every Action spent on fleeing.",
        (Rule.FLEEING,),
    ),
    Correction(
        3,
        "Heights count without a grid too.",
        (Rule.AREAS, Rule.THRUST, Rule.NO_GRID),
        _heights_without_a_grid,
    ),
    Correction(
        3,
        "An attack that costs no Action still spends the Energy Charges held.",
        (Rule.ENERGY_CHARGE, Rule.KI, Rule.TECHNIQUES),
        when=_a_free_attack_holds_charges,
    ),
    Correction(
        3,
        "A bonus that comes with the table's dice counts for that roll.",
        (Rule.OVERRIDE,),
        when=_the_table_rolls,
    ),
    Correction(
        3,
        "A large body feels what lies on any of its Squares, and the worst modifier among them.",
        _SURROUNDINGS,
        _a_body_straddles_a_zone,
    ),
    Correction(
        3,
        "A Tornado over any Square of a large body drags it.",
        (*_COLLISIONS, Rule.EDGE),
        lambda state: _painted("tornado:3", state) and _a_body_straddles_a_zone(state),
        lambda step: any(isinstance(event, e.RoundStarted) for event in step.recorded),
    ),
    Correction(
        3,
        "A large body keeps all of its Squares off a hazard where it can.",
        _MOVES,
        when=_a_large_body_picks_a_way,
    ),
    Correction(
        3,
        "A move that enters the water is held to the Underwater Speeds.",
        (Rule.UNDERWATER, *_MOVES),
        when=_a_move_meets_water,
    ),
    Correction(
        3,
        "Reaching air in the middle of a move restores breath.",
        (Rule.UNDERWATER, Rule.SPACE, Rule.UNBREATHABLE),
        when=_a_held_breath_is_moved,
    ),
    Correction(
        3,
        "The ground of an Underwater Square has Hardness 0.",
        (Rule.HARDNESS, Rule.HARDNESS_LEVELS),
        lambda state: _painted("underwater", state),
        _the_ground_is_hit,
    ),
    Correction(3, "Magma adds to the magma already there.", (Rule.HOT,), when=_a_second_eruption),
    Correction(
        3,
        "With Flight off, nothing on the Flight page applies.",
        (Rule.SPACE, Rule.DRAGON_FLIGHT, Rule.FREQUENT_FLYER),
        _the_flight_page_could_intrude,
    ),
    Correction(
        3,
        "With Flight off, the Upper Atmosphere reaches both Skies.",
        (Rule.UPPER_ATMOSPHERE, Rule.KI),
        lambda state: not state.settings.flight and _painted("upper-atmosphere", state),
        lambda step: any(isinstance(event, e.KiSpent) for event in step.recorded),
    ),
    Correction(
        3,
        "Dragon Flight gives Rapid Movement only to one who meets its prerequisites.",
        (Rule.DRAGON_FLIGHT,),
        when=lambda step: any(
            isinstance(it, e.EffectBegan) and it.rule == Rule.DRAGON_FLIGHT for it in step.recorded
        ),
    ),
    Correction(
        3,
        "Taking oneself through a threshold brings Reduced Momentum.",
        (Rule.REDUCED_MOMENTUM,),
        when=_someone_hurts_themselves,
    ),
    Correction(
        3,
        "Without a grid, a push up or down stops at the level of what it hits.",
        (Rule.FORCED_HEIGHT, Rule.HITTING_THE_FLOOR, Rule.NO_GRID),
        _gridless,
        _a_climb_ends_in_a_collision,
    ),
    Correction(
        3,
        "Without a grid, a move aside that says how far is played as a Movement.",
        (Rule.AVOIDING_A_COLLISION, Rule.NO_GRID, Rule.KI, Rule.SPACE, *_MOVES),
        _gridless,
        _a_move_aside_says_how,
    ),
    Correction(
        3,
        "Without a grid, rolled water no longer covers the whole Battlefield.",
        (Rule.HARDNESS,),
        _gridless,
        _water_is_laid,
    ),
    Correction(
        3,
        "With Flight off, a Drop Down is not held to the Flight page's five levels.",
        (Rule.DROP_DOWN,),
        lambda state: not state.settings.flight,
    ),
    Correction(
        3,
        "Without a grid, an area does not reach a stated range that is beyond it.",
        (Rule.AREAS,),
        _gridless,
        lambda step: any(it.shape for it in _attacks(step)),
    ),
    Correction(
        3,
        "Without a grid, Volcanic weather rolls its number of magma Squares.",
        (Rule.MAGMA, Rule.HOT),
        lambda state: _gridless(state) and _painted("volcanic", state),
        _a_volcano_erupts,
    ),
    Correction(
        4,
        "A condition or a State that was only a label takes effect.",
        _A_CHARACTERS_OWN,
        lambda state: any(_LABELS.intersection(it.conditions) for it in state.characters.values()),
    ),
    Correction(
        4,
        "A State, or Super Stacks, holds no more stacks than it has levels.",
        (Rule.OVERRIDE, Rule.CONDITIONS, Rule.STATES),
        when=_a_label_is_given,
    ),
    Correction(
        4,
        "A Profile does all that the core rules say, and no part of it is left to the ARC.",
        (
            *_OF_AN_ATTACK,
            Rule.CONDITIONS,
            Rule.AREAS,
            Rule.THRESHOLDS,
            Rule.KNOCKBACK,
            Rule.ELEMENTS,
        ),
        when=_a_profile_is_used,
    ),
    Correction(
        4,
        "A technique that is built on a Profile has that Profile's effects.",
        (Rule.TECHNIQUES, Rule.OVERRIDE),
        when=_a_profile_is_learnt,
    ),
)

REVISION = max((correction.revision for correction in CORRECTIONS), default=1)

"""The one table of corrections: each change of the rules that an old fight could notice.

The code holds today's rules alone, and each step records the revision that decided it. Where the
two disagree, a row here is what tells a corrected rule from a forged outcome. So a row should be
as narrow as it can be. Rewording a label or a prompt needs none, nor does a rule that hangs on new
data.
"""

from collections.abc import Callable
from typing import NamedTuple

from eventsrc import correction_scopes as scope
from eventsrc import events as e
from eventsrc.correction_scopes import Versions
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.rule import Rule


class Correction(NamedTuple):
    revision: int  # The first that has it.
    change: str  # The rule as it now is, for the ARC.
    # The first outcome that differs cites one of these: itself, in its working, or in a cause.
    rules: tuple[Rule | str, ...]
    # Whether it could matter on a Battlefield, as that was before or after the step.
    where: Callable[[Battlefield], bool] = lambda state: True
    when: Callable[[Versions], bool] = lambda step: True  # Whether it could matter in this step.

    def __reduce__(self) -> tuple[Callable[[int], "Correction"], tuple[int]]:
        """Its tests cannot be pickled, so it goes to another process by its place in the table."""
        return _row, (CORRECTIONS.index(self),)


def _row(place: int) -> Correction:
    return CORRECTIONS[place]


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
        lambda state: scope.an_effect_changes("tenacity", state, but="form"),
    ),
    Correction(
        2,
        "A tie for Initiative goes by Haste with its effects, as the roll does.",
        (Rule.INITIATIVE,),
        lambda state: not state.started and scope.haste_is_changed(state),
    ),
    Correction(
        2,
        "Power Up adds a quarter of Capacity with every effect but Power itself.",
        (Rule.POWER_UP,),
        lambda state: scope.an_effect_changes("capacity", state, but="power"),
    ),
    Correction(
        3,
        "A wide body or Feature meets all that it reaches in one step, and suffers the worst.",
        _COLLISIONS,
        when=scope.a_wide_body_collides,
    ),
    Correction(
        3,
        "Which of two equally hard Features is hit no longer depends on the compass.",
        _COLLISIONS,
        when=scope.a_feature_as_hard_is_hit,
    ),
    Correction(
        3,
        "A Feature collides with a ceiling that has a material.",
        (Rule.CEILING,),
        lambda state: state.settings.ceiling_material is not None,
        lambda step: any(it.who in step.before.features for it in scope.collisions(step.today)),
    ),
    Correction(
        3,
        "A Line holds every Square that its centre line crosses.",
        (Rule.AREAS,),
        when=lambda step: any(it.shape.startswith("line") for it in scope.attacks(step)),
    ),
    Correction(
        3,
        "An area from or at a large body spreads from its middle.",
        (Rule.AREAS, Rule.RANGE),
        when=scope.a_wide_body_is_in_an_attack,
    ),
    Correction(
        3,
        "Charging Assault runs between the nearest Squares of the two bodies.",
        (Rule.CHARGING_ASSAULT, Rule.DROP_DOWN),
        when=scope.someone_charges_in,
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
        scope.heights_without_a_grid,
    ),
    Correction(
        3,
        "An attack that costs no Action still spends the Energy Charges held.",
        (Rule.ENERGY_CHARGE, Rule.KI, Rule.TECHNIQUES),
        when=scope.a_free_attack_holds_charges,
    ),
    Correction(
        3,
        "A bonus that comes with the table's dice counts for that roll.",
        (Rule.OVERRIDE,),
        when=scope.the_table_rolls,
    ),
    Correction(
        3,
        "A large body feels what lies on any of its Squares, and the worst modifier among them.",
        _SURROUNDINGS,
        scope.a_body_straddles_a_zone,
    ),
    Correction(
        3,
        "A Tornado over any Square of a large body drags it.",
        (*_COLLISIONS, Rule.EDGE),
        lambda state: scope.painted("tornado:3", state) and scope.a_body_straddles_a_zone(state),
        lambda step: any(isinstance(event, e.RoundStarted) for event in step.recorded),
    ),
    Correction(
        3,
        "A large body keeps all of its Squares off a hazard where it can.",
        _MOVES,
        when=scope.a_large_body_picks_a_way,
    ),
    Correction(
        3,
        "A move that enters the water is held to the Underwater Speeds.",
        (Rule.UNDERWATER, *_MOVES),
        when=scope.a_move_meets_water,
    ),
    Correction(
        3,
        "Reaching air in the middle of a move restores breath.",
        (Rule.UNDERWATER, Rule.SPACE, Rule.UNBREATHABLE),
        when=scope.a_held_breath_is_moved,
    ),
    Correction(
        3,
        "The ground of an Underwater Square has Hardness 0.",
        (Rule.HARDNESS, Rule.HARDNESS_LEVELS),
        lambda state: scope.painted("underwater", state),
        scope.the_ground_is_hit,
    ),
    Correction(
        3, "Magma adds to the magma already there.", (Rule.HOT,), when=scope.a_second_eruption
    ),
    Correction(
        3,
        "With Flight off, nothing on the Flight page applies.",
        (Rule.SPACE, Rule.DRAGON_FLIGHT, Rule.FREQUENT_FLYER),
        scope.the_flight_page_could_intrude,
    ),
    Correction(
        3,
        "With Flight off, the Upper Atmosphere reaches both Skies.",
        (Rule.UPPER_ATMOSPHERE, Rule.KI),
        lambda state: not state.settings.flight and scope.painted("upper-atmosphere", state),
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
        when=scope.someone_hurts_themselves,
    ),
    Correction(
        3,
        "Without a grid, a push up or down stops at the level of what it hits.",
        (Rule.FORCED_HEIGHT, Rule.HITTING_THE_FLOOR, Rule.NO_GRID),
        scope.gridless,
        scope.a_climb_ends_in_a_collision,
    ),
    Correction(
        3,
        "Without a grid, a move aside that says how far is played as a Movement.",
        (Rule.AVOIDING_A_COLLISION, Rule.NO_GRID, Rule.KI, Rule.SPACE, *_MOVES),
        scope.gridless,
        scope.a_move_aside_says_how,
    ),
    Correction(
        3,
        "Without a grid, rolled water no longer covers the whole Battlefield.",
        (Rule.HARDNESS,),
        scope.gridless,
        scope.water_is_laid,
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
        scope.gridless,
        lambda step: any(it.shape for it in scope.attacks(step)),
    ),
    Correction(
        3,
        "Without a grid, Volcanic weather rolls its number of magma Squares.",
        (Rule.MAGMA, Rule.HOT),
        lambda state: scope.gridless(state) and scope.painted("volcanic", state),
        scope.a_volcano_erupts,
    ),
    Correction(
        4,
        "A condition or a State that was only a label takes effect.",
        _A_CHARACTERS_OWN,
        lambda state: any(
            scope.LABELS.intersection(it.conditions) for it in state.characters.values()
        ),
    ),
    Correction(
        4,
        "A State, or Super Stacks, holds no more stacks than it has levels.",
        (Rule.OVERRIDE, Rule.CONDITIONS, Rule.STATES),
        when=scope.a_label_is_given,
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
        when=scope.a_profile_is_used,
    ),
    Correction(
        4,
        "A technique that is built on a Profile has that Profile's effects.",
        (Rule.TECHNIQUES, Rule.OVERRIDE),
        when=scope.a_profile_is_learnt,
    ),
)

REVISION = max((correction.revision for correction in CORRECTIONS), default=1)

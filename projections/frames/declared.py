"""The events and fields that players may see. Everything else is for the ARC alone.

An event listed here has its texts masked, and is withheld if it is about a hidden character.
"""

from functools import cache
from typing import Any

from attrs import NOTHING, evolve, fields

from eventsrc import events as e
from eventsrc.model.question import Kind

_OF_EVERY_EVENT = ("rule", "cause", "house")
SHOWN: dict[type[e.Event], str] = {
    e.ActionsChanged: "who change left reason tally",
    e.AttackRedirected: "who was now",
    e.Attacked: "who targets technique foundation shape area weapon called aim",
    e.BattlefieldGrew: "bounds",
    e.BreathChanged: "who place left",
    e.CharacterAdded: "recruit actions counters",
    e.CharacterEdited: "who parts scores",
    e.CharacterRemoved: "who",
    e.CharacterRenamed: "who sheet",
    e.ChargesChanged: "who charges technique",
    e.Checked: "who title total target passed",
    e.Clashed: "who against title total opposed won",
    e.Collided: "who kind into at by",
    e.CombatEnded: "allowances",
    e.ConditionGained: "who condition gained until stacks",
    e.ConditionLost: "who condition stacks",
    e.CoverTaken: "who feature in_area",
    e.DefeatAnswered: "who averted",
    e.Defeated: "who",
    e.DefenseDiminished: "who stacks",
    e.DuelBegan: "who against technique power allies",
    e.DuelEnded: "who against wagers drawn",
    e.DuelTied: "who against",
    e.EffectBegan: "who effect",
    e.EffectEnded: "who effect",
    e.EncounterCreated: "settings bounds seed_hash campaign",
    e.EnvironmentSet: "who environment",
    e.FeatureAdded: "feature",
    e.FeatureChanged: "field was now feature",
    e.FeatureDamaged: "name amount left terms by",
    e.FeatureDestroyed: "name by",
    e.FeatureLanded: "feature how by",
    e.FeatureLeftHanging: "name",
    e.FeatureLifted: "name by",
    e.FeatureRemoved: "name",
    e.FeatureThrown: "feature by",
    e.Fled: "who",
    e.FleeingChanged: "who fleeing reason",
    e.GearDamaged: "who gear kind amount left terms",
    e.GearEquipped: "who gear kind",
    e.GearMended: "who gear kind amount left",
    e.GearSpent: "who gear left on",
    e.GearUnequipped: "who gear kind how",
    e.GotUp: "who",
    e.GrappleEnded: "who by",
    e.Grappled: "who by",
    e.Halted: "who by left",
    e.Hit: "who target defence strike opposed",
    e.HouseChanged: "now adopted dropped",
    e.Intervened: "who ally how at verticality",
    e.KiRegained: "who amount left terms capacity",
    e.KiSpent: "who amount left terms capacity",
    e.LifeLost: "who amount left terms source by",
    e.LifeRegained: "who amount left terms source",
    e.ManeuverUsed: "who maneuver actions counters text reaction",
    e.MapLaid: "area features",
    e.Missed: "who target defence strike opposed",
    e.Moved: "who origin path squares how by",
    e.OrderSet: "order initiatives overdue",
    e.Placed: "who at verticality",
    e.QuestionAnswered: "who kind option argument standing",
    e.QuestionAsked: "question source",
    e.Rebounded: "who feature squares terms",
    e.Rejoined: "who",
    e.ResourceChanged: "who resource change left",
    e.Rolled: "key title dice terms natural total luck sources",
    e.RoundStarted: "round allowances",
    e.RuleWaived: "limit",
    e.SettingChanged: "field was now settings",
    e.SheetChanged: "who field was now sheet",
    e.Surprised: "who initiative terms",
    e.ThresholdCrossed: "who threshold",
    e.ThresholdsMarked: "who failed healed",
    e.TraitUsed: "who trait tally note limit left",
    e.TurnEnded: "who",
    e.TurnSkipped: "who reason",
    e.TurnStarted: "who",
    e.ValueSet: "who field was now",
    e.VerticalityGained: "who was now how by",
    e.VerticalityLost: "who was now how by",
    e.ZoneFaded: "zone",
    e.ZonePainted: "zone",
}
# A campaign's bookkeeping names files and prepared fights, so it is left out on purpose.
WITHHELD = (e.FightDropped, e.FightListed, e.FightOpened, e.PartyUpdated, e.ResultsTaken)
# The numbers in these events are visible to anyone, so they are shown even for a secret character.
IN_PLAIN_SIGHT = (
    e.Attacked,
    e.ChargesChanged,
    e.Collided,
    e.ConditionGained,
    e.ConditionLost,
    e.DuelEnded,
    e.FeatureDamaged,
    e.Intervened,
    e.ManeuverUsed,
    e.Moved,
    e.Placed,
    e.Rebounded,
    e.VerticalityGained,
    e.VerticalityLost,
    e.ZoneFaded,
    e.ZonePainted,
)
# The argument of any other kind of answer, such as a wager that is still sealed, is withheld.
_OPEN_ANSWERS: tuple[Kind, ...] = ("collision", "ice", "bounce", "roll")


def declared_part(event: e.Event) -> e.Event | None:
    """Reset undeclared fields to their defaults. Withhold the event if one has no default."""
    kind: Any = type(event)
    if kind not in SHOWN:
        return None
    blanks = undeclared(kind)
    if isinstance(event, e.QuestionAnswered) and event.argument and event.kind not in _OPEN_ANSWERS:
        blanks = blanks | {"argument": ""}
    if not blanks:
        return event
    return None if NOTHING in blanks.values() else evolve(event, **blanks)


@cache
def undeclared(kind: Any) -> dict[str, Any]:
    """Map an event's undeclared fields to their defaults."""
    shown = (*_OF_EVERY_EVENT, *SHOWN[kind].split())
    return {field.name: field.default for field in fields(kind) if field.name not in shown}

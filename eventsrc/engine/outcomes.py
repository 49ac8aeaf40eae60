"""What is compared when a command is decided again: the state, the dice and the questions.

Labels, prompts, options and working are not compared, nor is any field or event not named here. So
they may be reworded or added to, and an old fight still verifies.
"""

from collections.abc import Sequence
from operator import eq

from attrs import evolve

from eventsrc import events as e
from eventsrc.model.character import Recruit
from eventsrc.model.effects import Effect
from eventsrc.model.question import Question
from eventsrc.model.terms import Term

OUTCOMES: dict[type[e.Event], str] = {
    e.ActionsChanged: "who change left tally",
    e.AttackRedirected: "who was now",
    e.Attacked: "who targets foundation area",
    e.BattlefieldGrew: "bounds",
    e.BreathChanged: "who place left",
    e.CharacterAdded: "recruit actions counters",
    e.CharacterEdited: "who",
    e.CharacterRemoved: "who",
    e.CharacterRenamed: "who sheet",
    e.ChargesChanged: "who charges technique",
    e.Checked: "who total target passed",
    e.Clashed: "who against total opposed won",
    e.Collided: "who kind at by",
    e.CombatEnded: "allowances",
    e.ConditionGained: "who condition gained stacks",
    e.ConditionLost: "who condition stacks",
    e.CoverTaken: "who feature in_area",
    e.DefeatAnswered: "who averted",
    e.Defeated: "who",
    e.DefenseDiminished: "who stacks",
    e.DuelBegan: "who against power allies",
    e.DuelEnded: "who against wagers drawn",
    e.DuelTied: "who against",
    e.EffectBegan: "who effect",
    e.EffectEnded: "who effect",
    e.EncounterCreated: "settings bounds seed_hash campaign",
    e.EnvironmentSet: "who environment",
    e.FeatureAdded: "feature",
    e.FeatureChanged: "feature",
    e.FeatureDamaged: "name amount left by",
    e.FeatureDestroyed: "name by",
    e.FeatureLanded: "feature how by",
    e.FeatureLeftHanging: "name",
    e.FeatureLifted: "name by",
    e.FeatureRemoved: "name",
    e.FeatureThrown: "feature by",
    e.FightDropped: "fight",
    e.FightListed: "fight file title",
    e.FightOpened: "fight drift",
    e.Fled: "who",
    e.FleeingChanged: "who fleeing",
    e.GearDamaged: "who gear amount left",
    e.GearEquipped: "who gear",
    e.GearMended: "who gear amount left",
    e.GearSpent: "who gear left on",
    e.GearUnequipped: "who gear how",
    e.GotUp: "who",
    e.GrappleEnded: "who by",
    e.Grappled: "who by",
    e.Halted: "who by left",
    e.Hit: "who target defence opposed",
    e.HouseChanged: "now",
    e.Intervened: "who ally how at verticality",
    e.KiRegained: "who amount left capacity",
    e.KiSpent: "who amount left capacity",
    e.LifeLost: "who amount left by",
    e.LifeRegained: "who amount left",
    e.ManeuverUsed: "who maneuver actions counters reaction",
    e.MapLaid: "area features",
    e.Missed: "who target defence opposed",
    e.Moved: "who origin path squares how by",
    e.OrderSet: "order initiatives",
    e.Surprised: "who initiative",
    e.PartyUpdated: "",
    e.Placed: "who at verticality",
    e.QuestionAnswered: "who kind option argument",
    e.QuestionAsked: "question",
    e.Rebounded: "who feature squares",
    e.Rejoined: "who",
    e.ResourceChanged: "who resource change left",
    e.ResultsTaken: "fight ended step outdated",
    e.Rolled: "key dice natural total luck",
    e.RoundStarted: "round allowances",
    e.RuleWaived: "",
    e.SettingChanged: "settings",
    e.SheetChanged: "who sheet",
    e.ThresholdCrossed: "who threshold",
    e.ThresholdsMarked: "who failed",
    e.TraitUsed: "who tally",
    e.TurnEnded: "who",
    e.TurnSkipped: "who",
    e.TurnStarted: "who",
    e.ValueSet: "who field was now",
    e.VerticalityGained: "who was now how by",
    e.VerticalityLost: "who was now how by",
    e.ZoneFaded: "zone",
    e.ZonePainted: "zone",
}
# The fields that count in these nested values. Any other value is compared whole.
_PARTS: dict[type, str] = {
    Effect: "kind until changes about glows amounts switches form wound",
    Question: "who topic",
    Recruit: "sheet at verticality life ki conditions",
    Term: "amount",
}
_COUNTED = {kind: fields.split() for kind, fields in (*OUTCOMES.items(), *_PARTS.items())}


def outcome(value: object) -> object:
    if (fields := _COUNTED.get(type(value))) is None:
        return value
    return type(value), *(outcome(getattr(value, field)) for field in fields)


def places(events: Sequence[e.Event]) -> list[int]:
    """List the indexes of the events that count as outcomes."""
    return [place for place, event in enumerate(events) if type(event) in OUTCOMES]


def agree(recorded: Sequence[e.Event], decided: Sequence[e.Event]) -> bool:
    old, new = ([events[at] for at in places(events)] for events in (recorded, decided))
    return len(old) == len(new) and all(map(eq, map(outcome, old), map(outcome, new)))


def continuing(
    recorded: Sequence[e.Event], decided: Sequence[e.Event], rest: Sequence[e.Event]
) -> tuple[e.Event, ...]:
    """Renumber the causes in `rest`, which followed `decided`, so it can follow `recorded`."""
    twins = dict(zip(places(decided), places(recorded), strict=True))

    def moved(cause: int | None) -> int | None:
        if cause is None:
            return None
        if cause >= len(decided):
            return cause + len(recorded) - len(decided)
        return twins[cause] if cause in twins else moved(decided[cause].cause)

    return tuple(evolve(event, cause=moved(event.cause)) for event in rest)

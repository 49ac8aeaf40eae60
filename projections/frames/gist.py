"""The gist of a step: what people did and what came of it, without the bookkeeping."""

from eventsrc import events as e
from projections.frames.beats import Beat
from projections.frames.camera import Frame

_HEADINGS = {it.__name__ for it in (e.RoundStarted, e.TurnStarted)}
_BOOKKEEPING = {
    it.__name__
    for it in (
        *(e.TraitUsed, e.ResourceChanged, e.EffectBegan, e.EffectEnded, e.ActionsChanged),
        *(e.KiSpent, e.KiRegained, e.ChargesChanged, e.DefenseDiminished, e.ThresholdsMarked),
        *(e.ConditionLost, e.BreathChanged, e.GearDamaged, e.FeatureDamaged, e.FeatureLanded),
        *(e.FeatureAdded, e.TurnSkipped, e.QuestionAnswered, e.Rolled),
    )
}


def gist(frame: Frame) -> list[Beat]:
    """The beats of a short telling, with those that start a round or a turn."""
    major = [_shortened(it) for it in frame.beats if not it.minor]
    if not frame.parent:  # The map shows the rest of the scenario.
        return [it for it in major if it.kind in {*_HEADINGS, "CharacterAdded"}]
    told = [it for it in major if _matters(it)]
    # Show a command even if it has only bookkeeping, such as a trait used by hand, since someone
    # chose to do it.
    return told if told or frame.answers else major[:1]


def _matters(beat: Beat) -> bool:
    return beat.kind not in _BOOKKEEPING or beat.cue[:1] in (("form",), ("empower",))


def _shortened(beat: Beat) -> Beat:
    return beat._replace(text=f"{beat.who} enters.") if beat.kind == "CharacterAdded" else beat

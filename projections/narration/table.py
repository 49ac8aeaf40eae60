"""Dice, questions and waivers."""

from functools import lru_cache

from eventsrc import dice
from eventsrc import events as e
from eventsrc.model.dice import ARC, BONUS, PENALTY, PUNCHING_DOWN, Die
from eventsrc.model.rule import Rule
from eventsrc.names import titled
from projections.narration.phrase import Phrase, Tone, narrates
from projections.wording import addends

_CHOICES = {
    "dodge": "tries to dodge",
    "parry": "tries to parry",
    "direct-hit": "chooses to take a Direct Hit",
    "guard": "chooses to Guard",
    "power-flare": "chooses a Power Flare",
    "cross-counter": "goes for a Cross Counter",
    "duel": "answers with a Duel",
    "none": "does not react",
    "move": "tries to move out of the way",
    "clash": "braces for a Might Clash",
    "exploit": "seizes the opening",
    "ahead": "slides straight ahead",
    "slide": "steers the slide",
    "bounce": "uses the bounce",
}


def is_assumed(roll: e.Rolled) -> bool:
    return any(die.origin == "assumed" for die in roll.dice)


@narrates(e.Rolled)
def _rolled(roll: e.Rolled) -> Phrase:
    owners = () if roll.key.roller == ARC else (roll.key.roller,)
    who = roll.key.roller if owners else "The ARC"
    title = "for the Initiative roll-off" if roll.key.purpose == "roll-off" else roll.title
    numberless = f"{who} rolls {title}."
    origins = [die.origin for die in roll.dice]
    if "assumed" in origins:
        # Leave out the floor at 0, the ownerless dice term, since it depends on the faces.
        flat = tuple(term for term in roll.terms if term.whose or term.rule != Rule.DICE)
        thrown = dice.written(die.sides for die in roll.dice)
        text = f"{who} would roll {title}: {thrown}{addends(flat)}."
        return Phrase(
            text, "roll", owners=(*owners, *(t.whose for t in flat)), numberless=numberless
        )
    how = " at the table" if "table" in origins else ""
    luck = f", a {roll.luck}!" if roll.luck else "."
    text = f"{who} {'rerolls' if roll.key.salt else 'rolls'} {title}{how}: {roll.total}{luck}"
    if roll.key.salt and how:  # Only the ARC can replace recorded dice with other faces.
        text = f"{who} rolls {title}, as corrected by the ARC: {roll.total}{luck}"
    working = _faces(roll.dice, roll.sources) + addends(roll.terms)
    if not roll.dice:  # A total that a trait raised after the die fell.
        working = working.removeprefix(" + ")
    # Each die picks a Square, so their sum means nothing.
    if placing := roll.key.purpose == "placement":
        text, working = f"{who} rolls for {roll.title}.", _faces(roll.dice).replace(" +", ",")
    # A roll on demand is the step's main action.
    tone: Tone = "action" if roll.rule == Rule.AMOUNTS else "roll"
    return Phrase(text, tone, (), owners, numberless, working, roll.terms, minor=placing)


@lru_cache(maxsize=4096)
def _faces(thrown: tuple[Die, ...], sources: tuple[str, ...] = ()) -> str:
    base = [str(die.face) for die in thrown if die.role == "base"]
    parts = (
        [f"d10({base[0]})" if len(base) == 1 else f"d10(lower of {', '.join(base)})"]
        if base
        else []
    )
    named = iter(sources)
    mixed = any(die.origin == "table" for die in thrown)
    for die in thrown:
        face = f"{die.face}, by the engine" if mixed and die.origin == "engine" else die.face
        if die.role in (BONUS, PENALTY):
            sign = "- " if die.role == PENALTY else ""
            parts.append(f"{sign}d{die.sides}({face}) {next(named, '')}".rstrip())
        elif die.role == PUNCHING_DOWN:
            parts.append(f"d{die.sides}({face}) Punching Down")
        elif die.role != "base" and die.face:
            parts.append(f"d{die.sides}({face})" if die.sides else f"other dice({face})")
    return " + ".join(parts).replace(" + - d", " - d")


@narrates(e.Checked)
def _checked(event: e.Checked) -> Phrase:
    result = f"{event.who} {'succeeds' if event.passed else 'fails'} at {event.title}"
    label, needed = event.target.label, str(event.target.amount)
    target = label if needed in label.split() else f"{label} {needed}"
    return Phrase(
        f"{result}: {event.total} against {target}.",
        "help" if event.passed else "harm",
        owners=(event.who, event.target.whose),
        numberless=f"{result}.",
        one_sided=((event.who, f"{result}: {event.total} against a secret number."),),
    )


@narrates(e.Clashed)
def _clashed(event: e.Clashed) -> Phrase:
    result = f"{event.who} {'wins' if event.won else 'loses'} the {event.title}"
    if event.against:
        result += f" with {event.against}"
    text = f"{result}: {event.total} against {event.opposed}."
    sides = (
        (event.who, f"{result}: {event.total} against a secret roll."),
        (event.against, f"{result}: a secret roll against {event.opposed}."),
    )
    both = (event.who, event.against)
    return Phrase(text, "action", owners=both, numberless=f"{result}.", one_sided=sides)


@narrates(e.QuestionAsked)
def _asked(event: e.QuestionAsked) -> Phrase:
    question = event.question
    both = (question.who, "" if question.kind == "roll" else question.about)
    numberless = f"{question.who} is asked {'to roll' if question.kind == 'roll' else 'to choose'}."
    return Phrase(
        f"Asked: {question.prompt}", "notice", both, both, numberless, minor=True, private=True
    )


@narrates(e.QuestionAnswered)
def _answered(event: e.QuestionAnswered) -> Phrase:
    if event.kind == "roll":
        text = f"{event.who} reads out the dice"
        told = f"{text}: {event.argument}." if event.argument else f"{text}."
        return Phrase(told, "roll", owners=(event.who,), numberless=f"{text}.", minor=True)
    if event.kind == "wager":  # The amount is revealed by its Clash.
        return Phrase(f"{event.who} has sealed a wager.", "plain", (event.who,))
    choice = _CHOICES.get(event.option, f"chooses {titled(event.option)}")
    detail = f" ({event.argument})" if event.argument else ""
    if event.standing:
        detail += " (standing answer)"
    numberless = f"{event.who} {choice}."
    shown_next = event.option != "none"  # The roll or maneuver that follows shows the choice.
    return Phrase(
        f"{event.who} {choice}{detail}.",
        "plain",
        (event.who,),
        numberless=numberless,
        minor=shown_next,
    )


@narrates(e.RuleWaived)
def _waived(event: e.RuleWaived) -> Phrase:
    return Phrase(
        f"Waived: {event.limit}", "notice", numberless="The ARC waives a rule.", private=True
    )

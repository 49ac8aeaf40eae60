"""What a character might do. Whether they may is for the rules to say, when each is tried."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from attrs import NOTHING, fields

from eventsrc import commands as c
from eventsrc.commands.base import DECLARED, Names
from eventsrc.engine.resolve import names_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.question import Question
from eventsrc.model.squares import COMPASS
from eventsrc.model.tags import TAGS
from eventsrc.model.trait import Trait
from eventsrc.names import titled
from eventsrc.rules.tables import holdings, surroundings, techniques
from projections.sheet_wording import form_text, technique_text, trait_text

Need = Literal["", "target", "square", "faces", "number", "text"]
Group = Literal["Answer", "React", "Move", "Attack", "Profiles", "Power", "Traits", "More", "Turn"]
_TITLES = {
    "direct-hit": "Take a Direct Hit",
    "none": "Do nothing",
    "move": "Move aside",
    "clash": "Might Clash",
    "ahead": "Slide ahead",
    "slide": "Steer",
}
_GROUPS: dict[str, Group] = {
    **dict.fromkeys(("stand", "drop"), "Move"),
    **dict.fromkeys(("grapple", "escape", "release", "pin"), "Attack"),
    **dict.fromkeys(("power-up", "surge", "recover", "revert"), "Power"),
}


class Field(NamedTuple):
    """What may go with an option. It adds its `words` and then, but for a toggle, its value."""

    label: str
    kind: Literal["toggle", "steps", "choice"]
    words: tuple[str, ...] = ()
    about: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # Each value, and its title.
    least: int = 0
    below: tuple[str, ...] | None = None  # The words for a value under 0.


class Candidate(NamedTuple):
    title: str
    group: Group
    make: Callable[[Any], c.Command]  # From what it needs, or the word that stands for that.
    needs: Need = ""
    fields: tuple[Field, ...] = ()
    about: str = ""
    least: int = 1  # Of a number.
    aims: bool = False  # Its Square is where a target stands.
    like: str = ""  # The title of an earlier one whose targets and traits it shares, untried.
    trying: tuple[str, ...] = ()  # The words to try, where the nearest would not do.
    climbs: bool = False  # A change of height may go with it.
    on: tuple[Literal["foes", "allies", "features"], ...] = ("foes",)  # Where targets are sought.
    ways: tuple[tuple[str, str], ...] = ()  # To choose from: each word for `make`, and its title.
    way_words: tuple[str, ...] = ()  # What goes before that word.


# The other maneuvers are found by their fields.
_LISTED = (c.Move, c.Attack, c.Charge, c.Answer, c.Thrust, c.Lift, c.Throw)
_WAGER = Field("Ki Wager", "steps", ("--wager",))
_KNOCK = Field(
    "Knockback",
    "choice",
    ("--knock",),
    choices=(("", "Knock them away"), *((it, f"Knock them {it}") for it in COMPASS)),
)
CLIMB = Field("Up or down", "steps", ("--up",), least=-99, below=("--down",))


def candidates(state: Battlefield, who: Character) -> Iterator[Candidate]:
    if state.question:
        yield from _answers(state.question, who, grid=state.settings.grid)
        return
    name = who.name
    yield from _moves(state, name)
    yield from _attacks(who, grid=state.settings.grid)
    yield from _power(who)
    for kind, declared in DECLARED.items():
        if "who" in (declared.players or ()) and kind not in _LISTED:
            yield from _plain(kind, name)
    yield from _holds(state, who)
    yield from _traits(who)
    for weather in surroundings.weather_over(state, who):
        yield fixed(f"Resist: {titled(weather.name)}", "More", c.Resist(name, weather.name))
    for condition in who.conditions:
        shake = c.Recover(name, conditions=(condition,))
        yield fixed(f"Shake off {titled(condition)}", "Power", shake)
    if who.fleeing:
        yield fixed("Stop fleeing", "More", c.Flee(name, cancel=True))
    yield Candidate("Something else", "More", lambda text: c.Do(name, text), "text")
    if name in state.acting:
        yield fixed("End the turn", "Turn", c.Next())


def title_of(answer: str) -> str:
    return _TITLES.get(answer, titled(answer))


def fixed(title: str, group: Group, command: c.Command, **more: Any) -> Candidate:
    return Candidate(title, group, lambda _: command, **more)


def _answers(question: Question, who: Character, *, grid: bool) -> Iterator[Candidate]:
    if question.kind == "roll":
        yield Candidate("Faces", "Answer", c.Answer, "faces", about=_sample_faces(question))
        return
    for option in question.allowed:
        answer = _answer(option)
        if option == "wager":
            yield answer._replace(needs="number", least=0, about="Sealed until both are in.")
        elif option in ("move", "slide", "bounce") and grid:
            yield answer._replace(needs="square")
        elif option == "power-flare":
            yield answer._replace(fields=(_WAGER._replace(words=()),))
        elif option in ("cross-counter", "duel"):
            ways = [(it.name, it.name) for it in who.sheet.techniques]
            ways += [("power", "A Power Duel")] if option == "duel" else []
            yield answer._replace(ways=(("", "A Simple attack"), *ways))
        else:
            yield answer


def _answer(option: str) -> Candidate:
    return Candidate(title_of(option), "Answer", lambda word: c.Answer(option, str(word)))


def _sample_faces(question: Question) -> str:
    """One for each die that the prompt asks for."""
    wanted = question.prompt.rpartition(": ")[2].partition(" (")[0]
    dice = re.findall(r"\b(\d*)d(\d+)", wanted)
    faces = [str(int(sides) * 7 // 10 or 1) for n, sides in dice for _ in range(int(n or 1))]
    return f"{'A face for each die' if faces[1:] else 'Its face'}, like {' '.join(faces)}"


def _moves(state: Battlefield, name: str) -> Iterator[Candidate]:
    needs: Need = "square" if state.settings.grid else "target"
    yield Candidate("Move", "Move", lambda to: c.Move(name, to), needs, climbs=True)
    yield Candidate("Boost", "Move", lambda to: c.Move(name, to, boost=True), needs, climbs=True)
    yield Candidate("Fly up", "Move", lambda far: c.Move(name, up=far), "number")
    yield Candidate("Fly down", "Move", lambda far: c.Move(name, down=far), "number")
    yield Candidate("Soar", "Move", lambda far: c.Soar(name, far), "number")


def _attacks(who: Character, *, grid: bool) -> Iterator[Candidate]:
    def attack(title: str, area: str = "", about: str = "", **how: Any) -> Candidate:
        def make(word: str) -> c.Command:
            if not (grid and area):
                return c.Attack(who.name, (word,), **how)
            aim: Any = {"centre" if area.startswith("sphere") else "toward": word}
            return c.Attack(who.name, **aim, **how)

        needs: Need = "square" if grid and area else "target"
        return Candidate(title, "Attack", make, needs, (_WAGER,), about, aims=True)

    yield attack("Attack")._replace(on=("foes", "features"))
    yield attack("Energy attack", foundation="energy")
    if who.sheet.magic_score:
        yield attack("Magic attack", foundation="magic")
    for known in techniques.known_to(who).values():
        own = known in who.sheet.techniques
        unlearnt = known.foundation == "magic" and not who.sheet.magic_score
        if own or not (known.name == "Simple" or unlearnt):
            made = attack(known.name, known.area, technique_text(known), use=known.name)
            made = made._replace(fields=(_WAGER, _KNOCK)) if known.knockback else made
            like = "Energy attack" if known.foundation in ("energy", "magic") else "Attack"
            yield made if own else made._replace(group="Profiles", like=like)
    if who.sheet.techniques:
        ways = (("", "Any attack"), *((it.name, it.name) for it in who.sheet.techniques))
        charge = Candidate("Charge", "Attack", lambda word: c.Charge(who.name, word))
        yield charge._replace(ways=ways, way_words=("--use",))
    else:
        yield fixed("Charge", "Attack", c.Charge(who.name))
    yield fixed("Cancel the charge", "Attack", c.Charge(who.name, cancel=True))


def _power(who: Character) -> Iterator[Candidate]:
    name, active = who.name, [form.name for form in who.forms]
    for form in who.sheet.forms:
        enter = c.Transform(name, form.name)
        yield fixed(f"Transform: {form.name}", "Power", enter, about=form_text(form))
    for left in active if active[1:] else ():
        yield fixed(f"Revert: {left}", "Power", c.Revert(name, form=left))
    if who.effects_of("holding-back"):
        yield fixed("Stop holding back", "Power", c.HoldBack(name, 0))
    yield Candidate("Hold back", "Power", lambda stacks: c.HoldBack(name, stacks), "number")


def _holds(state: Battlefield, who: Character) -> Iterator[Candidate]:
    """What is done by hand to somebody or something."""
    name, prone = who.name, Field("Knock them Prone", "toggle", ("--prone",))
    yield Candidate("Thrust", "Attack", partial(c.Thrust, name), "target", (prone,))
    yield Candidate("Feature Thrust", "More", partial(c.Thrust, name), "target", on=("features",))
    yield fixed("Escape the pin", "Attack", c.Escape(name, pin=True))
    yield Candidate("Launch", "Attack", partial(c.Launch, name), "square", trying=tuple(COMPASS))
    yield Candidate("Lift", "More", partial(c.Lift, name), "target", on=("features",))
    yield fixed("Tear up the ground", "More", c.Lift(name, ground=True))
    yield Candidate("Throw", "Attack", partial(c.Throw, name), "target", (_WAGER,))
    actions = Field("Actions", "steps", ("--actions",), least=1)
    for ally in (it.name for it in state.standing() if it is not who and who.is_ally(it)):
        give = partial(c.Empower, name, ally)
        yield Candidate(f"Empower {ally}", "Power", give, "number", (actions,), "Ki to give them.")


def _traits(who: Character) -> Iterator[Candidate]:
    """Those that are used on demand. The others go with a step, or come late."""

    def use(trait: Trait) -> Candidate:
        needs: Need = "target" if trait.needs_another else ""
        make = partial(c.Use, who.name, trait.name)
        return Candidate(
            trait.name, "Traits", make, needs, about=trait_text(trait), on=("foes", "allies")
        )

    yield from map(use, {it.trait.name: it.trait for it in holdings.held(who, "use")}.values())


def _plain(kind: Callable[..., c.Command], name: str) -> Iterator[Candidate]:
    """Any maneuver that takes nothing more, or a target, or one of a few words."""
    assert isinstance(kind, type)
    title, group = titled(TAGS[kind]), _GROUPS.get(TAGS[kind], "More")
    match [field for field in fields(kind) if field.default is NOTHING and field.name != "who"]:
        case []:
            yield fixed(title, group, kind(name))
        case [field] if names_of(field.type) in (Names.CHARACTER, Names.BODY):
            yield Candidate(title, group, lambda target: kind(name, target), "target")
        case [field] if get_origin(field.type) is Literal:
            for word in get_args(field.type):
                yield fixed(f"{title}: {titled(word)}", group, kind(name, word))

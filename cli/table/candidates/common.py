"""What anybody can try: moving, hiding, rolls, and the plain maneuvers."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Literal, get_args, get_origin

from attrs import NOTHING, fields

from cli.table.aiming import CLIMB, climbing
from cli.table.candidates.candidate import Candidate, Group, Need, fixed
from cli.table.inputs import Field
from eventsrc import commands as c
from eventsrc.commands.base import Names
from eventsrc.engine.resolve import names_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, StandingAnswer
from eventsrc.model.dice import SAVES
from eventsrc.model.question import OPTIONS, Intervention
from eventsrc.model.tags import TAGS
from eventsrc.names import titled
from eventsrc.rules.character import checks
from eventsrc.rules.combat import intervene

_GROUPS: dict[str, Group] = {
    **dict.fromkeys(("stand", "drop"), "Move"),
    **dict.fromkeys(("grapple", "escape", "release", "pin"), "Attack"),
    **dict.fromkeys(("power-up", "surge", "recover", "revert"), "Power"),
}


def moves(state: Battlefield, name: str) -> Iterator[Candidate]:
    def move(to: str, climb: int = 0, *, boost: bool = False) -> c.Move:
        return c.Move(name, to, boost=boost, **climbing(climb))

    needs: Need = "square" if state.settings.grid else "target"
    standard = partial(Candidate, group="Move", standard=True)
    yield standard("move", "Move", make=move, needs=needs, fields=(CLIMB,))
    yield standard("boost", "Boost", make=partial(move, boost=True), needs=needs, fields=(CLIMB,))
    yield standard("fly-up", "Fly up", make=lambda far: c.Move(name, up=far), needs="number")
    yield standard("fly-down", "Fly down", make=lambda far: c.Move(name, down=far), needs="number")
    yield Candidate("soar", "Soar", "Move", partial(c.Soar, name), "number")


def hiding(state: Battlefield, who: Character) -> Iterator[Candidate]:
    about = "Your Stealth against each Opponent's Perception. Those you beat cannot target you."
    yield fixed("hide", "Hide", "Move", c.Hide(who.name), about)
    if hiders := tuple(it.name for it in state.standing() if it.hides_from(who)):
        seek = partial(c.Search, who.name)
        about = "Your Perception against their Stealth. Win, and you can target them again."
        yield Candidate("search", "Search", "Attack", seek, "target", about=about, trying=hiders)


def rolls(who: Character) -> Iterator[Candidate]:
    known = checks.skills(who, checks.IN_A_CHECK)
    skills = sorted({(it, titled(it)) for it in known if checks.can_attempt(who, it)})
    check, save = partial(c.Check, who.name), partial(c.Save, who.name)
    yield Candidate("check", "Skill Check", "More", check, "choice", ways=tuple(skills), alike=True)
    saves = tuple((it, titled(it)) for it in SAVES)
    yield Candidate("save", "Saving Throw", "More", save, "choice", ways=saves, alike=True)


def declarations(who: Character) -> Iterator[Candidate]:
    """What is said ahead, so that nobody has to wait for it."""

    def always(answers: str) -> c.Always:
        return c.Always(who.name, tuple(filter(None, answers.split(","))))

    def step_in(ally: str, how: Intervention = "wall") -> c.Intervene:
        return c.Intervene(who.name, ally, how)

    now = who.sheet.always
    ways = [("", "Ask each time")]
    for answer in (it for it in get_args(StandingAnswer) if it not in now):
        rivals = {it for options in OPTIONS.values() if answer in options for it in options}
        kept = (it for it in now if it not in rivals)
        ways.append((",".join((answer, *kept)), _standing_title(answer)))
    about = f"Now: {', '.join(map(_standing_title, now))}." if now else "Skip a question."
    yield Candidate(
        "always", "Standing answers", "More", always, about=about, ways=tuple(ways), alike=True
    )
    how = Field("how", "How", "choice", choices=tuple(intervene.NAMES.items()))
    about = "Step in the next time that this Ally is hit. It is paid for then."
    ahead = Candidate("intervene", "Intervene ahead", "More", step_in, "target", (how,), about)
    yield ahead._replace(on=("allies",), alike=True)
    for ready in intervene.readied(who):
        yield fixed("withdraw", f"Withdraw the {ready.name}", "More", c.Intervene(who.name))


def _standing_title(answer: str) -> str:
    return "Never Exploit or Clash" if answer == "none" else f"Always {titled(answer)}"


@lru_cache(maxsize=4096)
def plain(kind: Callable[..., c.Command], name: str) -> list[Candidate]:
    """Any maneuver that takes nothing more, or a target, or one of a few words."""
    assert isinstance(kind, type)
    tag = TAGS[kind]
    title, group = titled(tag), _GROUPS.get(tag, "More")
    match [field for field in fields(kind) if field.default is NOTHING and field.name != "who"]:
        case []:
            return [fixed(tag, title, group, kind(name))]
        case [field] if names_of(field.type) in (Names.CHARACTER, Names.BODY):
            return [Candidate(tag, title, group, partial(kind, name), "target")]
        case [field] if get_origin(field.type) is Literal:
            return [
                fixed(f"{tag}:{word}", f"{title}: {titled(word)}", group, kind(name, word))
                for word in get_args(field.type)
            ]
    return []

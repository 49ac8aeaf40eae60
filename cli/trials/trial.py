"""Find a scene in which a trait acts, and play it with the trait and without."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import islice, product
from typing import NamedTuple

from attrs import evolve, frozen

from cli.trials import scenes, story
from cli.trials.scratch_fight import Place, ScratchFight, Steps, refusal
from cli.trials.setups import Arranger, Setup, entering, unstressed
from cli.trials.story import StoryLine
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import STANDING, Sheet
from eventsrc.model.house import House
from eventsrc.model.trait import Trait
from eventsrc.rules.character import trait_effects, trait_timing
from eventsrc.rules.tables import stat_names
from eventsrc.rules.tables.numbers import Numbers
from projections.sentences.scale import Scale, stat_name
from projections.sentences.terms import terms_text
from projections.sentences.traits import is_reminder, trait_text

MOST_ROWS = 6
_MOST_SETUPS, _MOST_USES, _MOST_NUMBERS = 12, 6, 8
_MOST_STEPS = 2_000  # Limits the work of one request, since players may send them too.
_OF_FORMS = ("transformed", "begins", "ends")


@frozen
class Difference:
    title: str
    without: int
    value: int


@frozen
class Showing:
    """How one row of a trait fared."""

    reading: str
    acted: bool
    setting: tuple[str, ...] = ()
    lines: tuple[StoryLine, ...] = ()
    numbers: tuple[Difference, ...] = ()
    remark: str = ""  # Why it did not act, or what the scene could not show.


class Scene(NamedTuple):
    before: str
    cause: str
    after: str = ""


class Played(NamedTuple):
    before: Steps
    steps: Steps
    state: Battlefield  # The state just after the trigger, before the rest of the scene.


class OutOfScenes(Exception):
    pass


def try_trait(sheet: Sheet, house: House, place: Place, name: str) -> list[Showing]:
    """Show each row of the named trait by itself. The sheet's other traits act as usual."""
    fight = ScratchFight(sheet, house, place, name)
    trial = _Trial(fight, Scale.of_sheet(sheet, house))
    rows = [it for it in place.rows(fight.sheet) if it.name == name]
    return [trial.showing(row) for row in rows[:MOST_ROWS]]


class _Trial:
    def __init__(self, fight: ScratchFight, scale: Scale) -> None:
        self.fight, self.scale, self.left = fight, scale, _MOST_STEPS
        self.hindrance = ""  # The last refusal of a scene that was to set a row off.

    def showing(self, row: Trait) -> Showing:
        reading = trait_text([row], self.scale)
        if not row.when and is_reminder(row):
            return Showing(reading, False, remark="It is a reminder: the table applies it by hand.")
        try:
            found = self._search(row)
            return (
                evolve(found, reading=reading)
                if found
                else Showing(reading, False, remark=self._why_not(row))
            )
        except OutOfScenes:
            remark = "It did not act in the scenes that there was time for. It still may in play."
            return Showing(reading, False, remark=remark)

    def _search(self, row: Trait) -> Showing | None:
        quiet = None
        for scene in self._scenes(row):
            if row.when and not self._sets_off(row, scene):
                continue
            for after in self._uses(row) if row.when else [""]:
                shown, differs = self._compared(row, scene._replace(after=after))
                if differs:
                    return shown
                quiet = quiet or shown
            if quiet and row.when:
                remark = "It acted, but its change made no difference in these scenes."
                return evolve(quiet, remark=remark if row.modify or row.switch else "")
        return None

    def _why_not(self, row: Trait) -> str:
        bare = evolve(row, tests=())
        self.hindrance = ""
        if not self._search(bare):
            if row.when:
                reason = self.hindrance or "Its moment did not come, or its cost could not be paid."
                return f"It did not act, even with no If. {reason}"
            return "It changed no number and no outcome in the scenes that were tried."
        for test in row.tests:
            if not self._search(evolve(row, tests=(test,))):
                said = terms_text(Trait("", tests=(test,)), self.scale, "the other")
                return f"It did not act. No scene that was tried met this test: {said}."
        return "It did not act. Each test was met by itself, but no scene met them all at once."

    def _scenes(self, row: Trait) -> Iterator[Scene]:
        state = self.fight.with_row(row)
        arranger = Arranger(state, state.characters[self.fight.hero], row, self.fight.sheet)
        usual, (form, grade, _) = arranger.for_the_effects(), self.fight.place
        enter = entering("Okra", "Own", grade)
        if form and row.when not in _OF_FORMS:
            usual = Setup(enter, unstressed("Okra")).joined(usual)
        seen = set()
        for setups in islice(product(*map(arranger.for_test, row.tests)), _MOST_SETUPS):
            setup = reduce(Setup.joined, setups, usual)
            for cause in [setup.cause] if setup.cause else self._causes(row):
                cause = re.sub(r"transform Okra Own(?=;|$)", enter, cause)
                cause = _with_setup(cause, setup, row)
                starts = any(it.split()[0] == "start" for it in scenes.lines(cause, 0))
                scene = Scene(setup.before if starts else f"{scenes.START}; {setup.before}", cause)
                if scene not in seen:
                    seen.add(scene)
                    yield scene

    def _causes(self, row: Trait) -> list[str]:
        if not row.when:
            return self._uses(row)
        usual = scenes.CAUSES[row.when]
        if row.when == "use" and not row.needs_another:
            usual = "use Okra Knack" + " --on Leek" * row.needs_an_ally
        other = scenes.OTHER_CAUSES.get(row.when)
        return [it for it in ((other, usual) if row.when == "rolled" else (usual, other)) if it]

    def _uses(self, row: Trait) -> list[str]:
        """Scenes in which the row's changes could matter."""
        parties = scenes.parties(row.on, of_an_ally=trait_timing.OFFERS[row.when].of_an_ally)
        words = (*dict(row.modify), *row.switch)
        found = [it for word in words for it in scenes.USES.get(word, [f"check ME {word}"])]
        uses = [scenes.between(it, *parties) for it in found[:_MOST_USES]]
        return [""] * bool(row.when or not uses) + uses

    def _play(self, row: Trait, scene: Scene) -> Played:
        if self.left <= 0:
            raise OutOfScenes
        self.left -= len(scenes.lines(";".join(scene), 0))
        fight, state = self.fight, self.fight.with_row(row)
        before = fight.play(state, scene.before)
        if refusal(before):
            return Played(before, [], state)
        arranged = state.copy()
        steps = fight.play(state, scene.cause)
        if row.when:
            arranged = state.copy()
        return Played(
            before, steps + ([] if refusal(steps) else fight.play(state, scene.after)), arranged
        )

    def _sets_off(self, row: Trait, scene: Scene) -> bool:
        steps = self._play(row, scene).steps
        self.hindrance = refusal(steps) or self.hindrance
        return any(story.is_use(it, self.fight.hero, row.name) for step in steps for it in step)

    def _compared(self, row: Trait, scene: Scene) -> tuple[Showing, bool]:
        """Play a scene with the row and with an empty one. Also say whether the row mattered."""
        empty = Trait(row.name, row.when, optional=row.optional or bool(row.grant))
        played, without = self._play(row, scene), self._play(empty, scene)
        lines = story.story(played.steps, without.steps, self.fight.hero, row.name)
        numbers = tuple(islice(self._differences(row, played, without), _MOST_NUMBERS))
        started = len(played.before) > 0 and scene.before.startswith(scenes.START)
        setting = story.setting(played.before[started:])
        differs = story.results(played.steps) != story.results(without.steps)
        shown = Showing("", True, tuple(setting), tuple(lines), numbers)
        return shown, differs or bool(numbers)

    def _differences(self, row: Trait, played: Played, without: Played) -> Iterator[Difference]:
        who = self.fight.cast[scenes.parties(row.on, of_an_ally=False)[0]]
        ours, theirs = (Numbers(it.state, it.state.characters[who]) for it in (played, without))
        named = [it for it in dict(row.modify) if it not in (*stat_names.KINDS, "tier")]
        for stat in dict.fromkeys((*named, *stat_names.STATS, *STANDING)) if row.modify else ():
            if (value := ours.value(stat)) != (was := theirs.value(stat)):
                whose = "" if row.on == "self" else f"{who}'s "
                yield Difference(whose + stat_name(stat), was, value)


def _with_setup(cause: str, setup: Setup, row: Trait) -> str:
    """Add a setup's options and dice to a scene, and declare the row if that is needed."""
    declared = (row.optional or row.grant) and row.when != "use"
    whom = "=Leek" if row.needs_an_ally else "=Daikon" if row.needs_another else ""
    whom = "" if trait_timing.OFFERS[row.when].of_an_ally else whom
    dice = dict(setup.dice)
    if row.clash:
        dice.setdefault(f"Okra.{row.clash}", 9)
    dressed = []
    for line in filter(None, map(str.strip, cause.split(";"))):
        words = line.split(" --")
        kept = (it for it in words if it.removeprefix("roll ").partition("=")[0] not in dice)
        line = " --".join([*kept, *(f"roll {about}={face}" for about, face in dice.items())])
        if line.startswith("attack "):
            line += f" {setup.options}"
        dressed.append(f"{line} --trait Okra=Knack{whom}" if declared else line)
    if row.grant and row.grant not in trait_effects.AT_ONCE and row.on == "self":
        dressed.append(scenes.MANEUVERS[row.grant])
    return "; ".join(dressed)

"""Crowded little Battlefields, and commands that have a fair chance of being legal on them."""

import inspect
from functools import cache

import attrs
from hypothesis import strategies as st

from eventsrc import commands as c
from eventsrc import fields, scenario
from eventsrc.model.effects import Change
from eventsrc.model.squares import COMPASS, Block
from tests.standard_field import examples

SETTINGS = (
    "flight = false",
    'hardness = "levels"',
    'reactions = "decline"',
    "ceiling = 4\nceiling_material = 2",
    "gravity = 2",
    "space = 3",
)
PLACED = """
size = [8, 6]
character = [
  { name = "Okra", at = "C3", team = "a", tier = 2, might = 4, wound = 9, abilities = "soar, flight, dragon-flight", ki = 200, capacity = 90 },
  { name = "Daikon", at = "B3", life = 25, might = 5, wound = 14, haste = 4, abilities = "soar, frequent-flyer" },
  { name = "Endive", at = "E4", team = "a", size = 2, life = 12, dice = "table" },
  { name = "Imp", at = "D2", count = 2, life = 4, minion_of = "Daikon" },
]
feature = [
  { name = "Wall", at = "G1:G3", hardness = 2, height = 2, sections = 2, qualities = "splintering, sharp" },
  { name = "Pane", at = "E3", hardness = 1, qualities = "fragile, burning" },
  { name = "Tire", at = "C5", hardness = 3, qualities = "rubbery, shocking" },
  { name = "Crate", at = "C5", hardness = 1, verticality = 1, qualities = "resilient" },
]
"""  # noqa: E501
GRIDLESS = """
grid = false
character = [
  { name = "Okra", tier = 2, might = 4, wound = 9, abilities = "soar, flight" },
  { name = "Daikon", life = 25, might = 5, wound = 14, dice = "table" },
  { name = "Imp", count = 2, life = 4, minion_of = "Daikon" },
]
feature = [{ name = "Wall", hardness = 2, qualities = "splintering, rubbery" }]
"""
PAINTS = {
    "weather": "sunny light-fog thick-fog gale hurricane downpour storm freezing snow ice heat "
    "volcanic clear storm:2 tornado:1 tornado:3 fog:2",
    "environment": "standard underwater upper-atmosphere space bog",
    "light": "normal limited-sight no-sight pitch-black dark bright blinding",
    "ground": "0 stone metal",
}
CONDITIONS = "prone broken impediment poisoned guard-down shaken slowed suffocating dot cursed"

scenarios = st.builds(
    lambda options, rest: scenario.read("\n".join([*options, rest])),
    st.lists(st.sampled_from(SETTINGS), unique=True, max_size=2),
    st.sampled_from([PLACED, PLACED, PLACED, GRIDLESS]),
)


class Player:
    """Makes each choice by `pick`, and has one method for each kind of play."""

    def __init__(self, state, pick):
        self.state, self.pick = state, pick

    def word(self, words):
        return self.pick(words.split())

    def rarely(self, value, otherwise=False):
        return self.pick([otherwise, otherwise, otherwise, value])

    def anyone(self):
        return self.pick(list(self.state.characters) or ["Nobody"])

    def actor(self):
        return self.pick(self.state.acting) if self.state.acting else self.anyone()

    def body(self):
        return self.pick([*self.state.characters, *self.state.features] or ["Nothing"])

    def square(self):
        return self.pick(list(self.state.bounds.squares()))

    def place(self):
        return str(self.square()) if self.state.settings.grid else ""

    def at(self):
        return {"at": self.place()} if self.state.settings.grid else {}

    def heading(self):
        return self.pick([*COMPASS, "away", self.body(), self.body()])

    def levels(self):
        return self.rarely({self.word("up down"): self.pick([1, 2, 3])}, {})

    def answer(self):
        question = self.state.question
        if question.kind == "roll":
            return c.Answer(self.word("3 1 10 4"))
        option = self.pick(question.options)
        return c.Answer(option, self.place() if option in ("move", "slide") else "")

    def play_turn(self):
        return c.Next() if self.state.started else c.Start()

    def play_push(self):
        return c.Push(
            self.body(),
            self.heading(),
            self.pick([3, 1, 5, 9]),
            by=self.pick(["", self.anyone()]),
            double=self.rarely(True),
            sudden_stop=self.rarely(True),
            launch="" if self.state.settings.flight else self.rarely(self.word("up down"), ""),
            into="" if self.state.settings.grid else self.body(),
            **self.levels(),
        )

    def play_move(self):
        return c.Move(
            self.actor(),
            self.rarely(self.body(), self.place()),
            boost=self.rarely(True),
            rapid=self.rarely(True),
            squares=0 if self.state.settings.grid else 2,
            **self.levels(),
        )

    def play_attack(self):
        return c.Attack(
            self.actor(),
            (self.rarely(self.body(), self.anyone()),),
            foundation=self.pick(["energy", "", "magic"]),
            knockback=(knockback := self.pick([False, True])),
            assault=self.rarely(True),
            wager=self.rarely(2, 0),
            declare=self.rarely("hit", ""),
            knock_down=self.rarely(1, 0) if knockback else 0,
            range=None if self.state.settings.grid else self.pick([1, 12]),
        )

    def play_area(self):
        shape = self.word("sphere cone line sphere:minor")
        aim = {"centre": self.place()} if "sphere" in shape else {"toward": self.heading()}
        return c.Attack(
            self.actor(), foundation="energy", area=shape, knockback=self.rarely(True), **aim
        )

    def play_height(self):
        who = self.actor()
        soar = c.Soar(who, self.pick([1, 2, 3]), self.rarely(True))
        return self.pick([soar, c.Drop(who), c.Stand(who)])

    def play_maneuver(self):
        who, other = self.actor(), self.anyone()
        boost = (Change(self.word("tier max_life max_ki speed"), self.pick([2, -3, 20])),)
        return self.pick(
            [
                c.Thrust(who, other, self.rarely(True)),
                c.Charge(who, cancel=self.rarely(True)),
                c.Recover(who, conditions=self.rarely(("poisoned",), ())),
                c.Surge(who, self.word("healing ki")),
                c.PowerUp(who),
                c.Sense(who, (other,)),
                c.Transform(who, "Ascended", boost, glow=True),
                c.Revert(who),
                c.Modify(other, "Rage", boost, rounds=1),
                c.Do(who, "poses"),
                c.Check(who, "stealth", "medium"),
                c.Save(who, "corporeal", "12"),
                c.Clash(who, other),
                c.Resist(who, self.word("fog gale storm ice heat")),
                c.Brace(who),
                c.MakeBog(who, 1),
                c.Flee(who),
                c.Learn(who, "Beam", cost=2, foundation="energy"),
            ]
        )

    def play_example(self):
        """A command that no other method makes, as its verb's help shows it."""
        command = self.pick(unknown_commands())
        cast = {"who": self.actor(), "target": self.anyone()}
        return attrs.evolve(command, **{k: it for k, it in cast.items() if hasattr(command, k)})

    def play_order(self):
        who = self.anyone()
        order = tuple(name for name in self.state.order[::-1] if name in self.state.characters)
        return self.pick([c.Join(who), c.Leave(who), c.Reorder(order), c.End()])

    def play_paint(self):
        layer = self.word("weather weather environment light ground")
        area = (Block.around([self.square(), self.square()]),) if self.state.settings.grid else ()
        maker = self.rarely(self.anyone(), "") if layer == "weather" else ""
        return c.Paint(layer, self.word(PAINTS[layer]), self.rarely(area, ()), maker)

    def play_vitals(self):
        who = self.anyone()
        return self.pick(
            [
                c.Damage(self.body(), self.pick([2, 15, 99])),
                c.Heal(who, 10),
                c.Condition(who, self.word(CONDITIONS), rounds=self.rarely(1, None)),
                c.Condition(who, self.word(CONDITIONS), remove=True),
            ]
        )

    def play_override(self):
        who, small = self.body(), str(self.pick([1, 0, 2, 3]))
        numbers = "life max_life verticality size tier"
        if who in self.state.features:
            numbers = "life hardness verticality height"
        return self.pick(
            [
                c.Set(who, self.word(numbers), small),
                c.Set(who, "at", self.place()),
                c.Set(self.anyone(), "minion_of", self.rarely("none", self.anyone())),
                c.Set(self.anyone(), "environment", self.word(PAINTS["environment"])),
                c.Configure(self.word("flight escape"), self.word("true false")),
                c.Configure("ceiling", small),
            ]
        )

    def play_set_up(self):
        name = self.word("Okra Daikon Fennel Gourd")
        row = {"name": name, **self.rarely({"minion_of": self.anyone()}, {})}
        return self.pick(
            [
                c.AddCharacters(fields.recruits(row)),
                c.AddFeatures(fields.features({"name": name + "Hut", "hardness": 1, **self.at()})),
                c.Remove(self.body()),
                c.Grow(self.word("north west all"), 1),
                c.RollBattleground(1, 1),
            ]
        )

    def play(self):
        if self.state.question:
            return self.answer()
        kinds = "turn turn turn push push move attack attack area height maneuver maneuver"
        kind = self.word(f"{kinds} order paint vitals override set_up example")
        return getattr(self, f"play_{kind}")()


@cache
def unknown_commands():
    source = inspect.getsource(Player)
    commands = [play.command for play in examples().values()]
    return [command for command in commands if f"c.{type(command).__name__}(" not in source]

"""Any play, with any undo, redo, rewind and reopening, keeps the log's promises."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed, Refused
from eventsrc.integrity.verification import verify
from eventsrc.log import codec, timeline
from eventsrc.model.battlefield import Battlefield
from eventsrc.rules.geometry.height import ceiling, levels
from projections import fold, narrate
from tests.forms import long
from tests.log.files import rows
from tests.machine.battlefields import scenarios
from tests.machine.plays import take_a_step


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "fight.dbu"
        self.fight = None
        self.working = None  # The state that was folded into last: after a command, its rule's.
        self.stored = []
        self.seen = {}  # The state at each step, when it was first reached.
        self.reacted_to = {}  # Where an undo leads from the end of a late reaction.
        self.returns = []  # Where each redo should lead.

    def fold(self, state, events):
        self.working = state
        return fold(state, events)

    @initialize(scenario=scenarios)
    def begin(self, scenario):
        self.fight = Encounter.create(self.path, self.fold, scenario, seed="machine")
        self.seen[1] = codec.encode(self.working)

    @rule(choices=st.randoms(use_true_random=True), commands=st.integers(1, 8))
    def play(self, choices, commands):
        for _ in range(commands):
            self.execute(choices, force=choices.random() < 0.2)
            self.the_battlefield_is_possible()

    def execute(self, choices, force):
        before, count = self.fight.head, self.fight.count
        try:
            *earlier, step = take_a_step(
                self.fight, choices, force, lambda it: note(f"{count + 1}: {it}")
            )
        except (Refused, Malformed) as error:
            note(f"    refused: {error}")
            assert self.fight.count == count
            assert "differently" not in str(error)
            return
        assert narrate(step) or not step.events
        self.returns.clear()
        fresh = self.fresh_fold()
        assert not step.events or step.copy_of or self.working == fresh
        self.seen[step.number] = codec.encode(fresh)
        self.seen |= {it.number: codec.encode(self.fight.state_at(it.number)) for it in earlier}
        if step.copy_of:
            self.reacted_to[step.number] = before
        if fresh.question:
            self.reopen()
        with self.fight.transaction(keep=False):
            self.fight.undo()
            assert codec.encode(self.fight.state_at()) == self.seen[before]

    def fresh_fold(self):
        return fold(Battlefield(), (e for step in self.fight.timeline() for e in step.events))

    @precondition(lambda self: self.fight.head > 1)
    @rule(by=st.sampled_from(["step", "action", "turn"]))
    def undo(self, by):
        self.returns.append(self.fight.head)
        path = [step.number for step in self.fight.timeline()]
        # A late reaction and the answers that it called for are one action.
        undone = path[-1:] if by == "step" else [it.number for it in self.fight.action(path[-1])]
        head = self.fight.undo(by=by).head
        if head in map(self.reacted_to.get, undone):
            return
        assert head in (path[-2:-1] if by == "step" else path[:-1])
        assert by != "action" or not self.fight.state_at().question

    @precondition(lambda self: self.returns)
    @rule()
    def redo(self):
        assert self.fight.redo().head == self.returns.pop()

    @precondition(lambda self: len(self.seen) > 1)
    @rule(back=st.integers(1, 30))
    def rewind(self, back):
        others = [number for number in self.seen if number != self.fight.head]
        target = others[-back % len(others)]
        self.returns.append(self.fight.head)
        assert self.fight.rewind(target).head == target

    @rule()
    def reopen(self):
        self.fight.close()
        self.fight = Encounter.open(self.path, self.fold)

    @invariant()
    def an_entry_always_shows_the_same_state(self):
        assert codec.encode(self.fight.state_at()) == self.seen[self.fight.head]

    @invariant()
    def stored_rows_never_change(self):
        before, self.stored = self.stored, rows(self.path)
        assert self.stored[: len(before)] == before

    @invariant()
    def the_battlefield_is_possible(self):
        state = self.fight.state_at()
        filled = {}
        for body in [*state.standing(), *state.features.values()]:
            assert body.verticality <= ceiling(state), f"{body.name} is above the ceiling"
            for square in body.squares:
                assert state.bounds.holds(square), f"{body.name} is off the Battlefield"
                for level in levels(state, body):
                    other = filled.setdefault((square, level), body.name)
                    assert other == body.name, f"{body.name} and {other} share {square}"
        assert not state.features.keys() & state.carried(), "A Feature is in two places"
        for who in state.characters.values():
            other = state.characters.get(who.grappling)
            assert not who.grappling or other.grappled_by == who.name, "A Grapple has one side"
        assert len(set(state.acted)) == len(state.acted), "Somebody had two turns in a round"
        if state.question is None:
            for who in state.characters.values():
                assert 0 <= who.life <= who.max_life, f"{who.name}'s Life is out of range"
                assert 0 <= who.ki <= who.max_ki, f"{who.name}'s Ki is out of range"
                assert who.life or not who.active, f"{who.name} stands with no Life"

    def teardown(self):
        with self.folder:
            if self.fight:
                self.fight.close()
                assert verify(self.path, fold).spoiled == 0


@pytest.mark.parametrize("examples", [10, long(1000)])
def test_no_sequence_of_play_and_undo_breaks_a_promise(examples, monkeypatch):
    monkeypatch.setattr(timeline, "SPACING", 30)  # So that short fights meet snapshots too.
    run_state_machine_as_test(
        Table,
        settings=settings(
            max_examples=examples,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],  # Shrinking a fight takes minutes, and the notes tell it.
            suppress_health_check=list(HealthCheck),
        ),
    )

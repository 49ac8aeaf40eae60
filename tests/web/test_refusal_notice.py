"""When a player is told to ask the ARC, the ARC alone is told why."""

from cli.table.outcomes import NOT_NOW
from tests.web.serving import serving


def test_only_the_arc_is_sent_the_true_reason_until_the_next_step(play, dbu):
    play("add Vesper C5 --hidden", "start --order Okra,Daikon,Vesper")
    assert dbu("seat Ben Okra").status == 0
    with (
        serving("fight.dbu") as (arc, shared, ben),
        arc.updates() as arcs,
        shared.updates() as spectators,
        ben.updates() as bens,
    ):
        seen, *_ = [next(it)["seen"] for it in (arcs, spectators, bens)]
        reply = ben.command("move C5", seen)
        assert reply.json()["refusal"]["reason"] == NOT_NOW
        assert "Vesper" not in reply.text
        assert next(arcs)["refused"]["text"] == (
            "Ben tried to move Okra to C5, and was told to ask you: "
            "C5 is occupied by Vesper. Choose another."
        )

        assert ben.command("move C4", seen).is_success
        for feed in (arcs, spectators, bens):
            assert next(feed)["seen"] == seen + 1
        assert next(arcs) == {"refused": None}

"""Small encounters, and ways to edit their files behind dbu's back."""

import sqlite3
from contextlib import closing
from hashlib import sha256

from attrs import evolve

from eventsrc import scenario
from eventsrc.commands import Set
from eventsrc.encounter import Encounter
from eventsrc.log import codec
from eventsrc.log.chain import GENESIS
from eventsrc.log.entries import Entry
from projections.battlefield import fold

DUEL = 'character = [{ name = "Okra", at = "C4", ki = 999 }, { name = "Daikon", at = "B4" }]'


def begin(path, text=DUEL):
    return Encounter.create(path, fold, scenario.read(text), seed="test")


def mark(fight, *values):
    """One step for each value, which Okra's Ki then shows."""
    with fight.transaction():
        for value in values:
            fight.execute(Set("Okra", "ki", str(value)))


def marked(fight, entry=None):
    return fight.state_at(entry).characters["Okra"].ki


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def rows(path):
    return sql(path, "SELECT * FROM entries")


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


def forge(path, entry, /, body=None, **changes):
    """Change an entry, and compute every hash again so that the chain holds."""
    seal, forged = GENESIS, []
    for number, parent, _, stored in rows(path):
        if number == entry:
            stored = body or codec.encode(evolve(codec.decode(stored, Entry), **changes))
            parent = changes.get("parent", parent)
        seal = sha256(seal + stored).digest()
        forged.append((number, parent, seal, stored))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", forged)
        connection.execute("UPDATE tip SET hash = ?", (seal,))

"""Coverage-guided fuzzing of our own parsers. The arguments are libFuzzer's.

An input's first byte picks the parser. Each must give a result or one of our own errors, and a
result must be written back as text that reads the same.
"""

import gc
import json
import os
import random
import re
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import atheris

PACKAGES = ["cli", "eventsrc"]


def unwatched():
    """Instrumenting everything takes most of a short run, so FUZZ_ONLY may match fewer modules."""
    root, only = Path(__file__).parents[2], os.environ.get("FUZZ_ONLY", "")
    paths = (it.relative_to(root) for name in PACKAGES for it in (root / name).rglob("*.py"))
    modules = (".".join(it.with_suffix("").parts).removesuffix(".__init__") for it in paths)
    return [it for it in modules if not re.search(only, it)]


gc.set_threshold(50_000)  # Instrumenting makes an object of every instruction.
with atheris.instrument_imports(include=PACKAGES, exclude=unwatched()):
    from cli import examples
    from cli.exports.toml_text import pairs
    from cli.shell import grammar
    from cli.shell.grammar import catalog
    from cli.shell.grammar.unparse import unparse
    from cli.table.editor import drafts, schema, values
    from eventsrc import DbuError, scenario
    from eventsrc.engine import resolve
    from eventsrc.fields import gear, traits
    from eventsrc.fields.house import house_tables
    from eventsrc.model.amounts import Quantity
    from eventsrc.model.battlefield import Battlefield
    from eventsrc.model.character import Sheet
    from eventsrc.rules.character import sheets, vocabulary
    from eventsrc.rules.tables.book import AS_PRINTED
    from tests.safety import everything

    VERBS = [catalog.load(name) for name in catalog.verb_names() if catalog.is_table_verb(name)]

LEGEND = """
[legend]
"#" = { name = "Wall", material = "brick", section_size = 3 }
"~" = { ground = "water" }
"O" = "Okra"
[[character]]
name = "Okra"
"""


def command(text):
    if isinstance(play := grammar.parse(grammar.split(text)), grammar.Play):
        resolve.extras(play.extras, ["Okra", "Daikon"])
        unparse(play.command)


def amount(text):
    read = Quantity.parse(text)
    assert sound(Quantity.parse, str(read)) == read


def loaded_trait(text):
    return vocabulary.spelled_out(AS_PRINTED, traits.trait(tomllib.loads(text)), Sheet("Okra"))


def trait(text):
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        read = loaded_trait(text)
        again = sound(loaded_trait, pairs(traits.row_of(read)))
        assert sorted(map(repr, again.tests)) == sorted(map(repr, read.tests))
        assert (again.modify, again.gain, again.cost) == (read.modify, read.gain, read.cost)


def text_map(text):
    scenario.read(pairs({"map": text}) + LEGEND)


def house(text):
    read = scenario.read_house(text)
    written = house_tables(read)
    if written:
        assert house_tables(sound(scenario.read_house, pairs(written))) == written


def piece(text):
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        written = gear.row_of(gear.piece(tomllib.loads(text)))
        assert gear.row_of(sound(gear.piece, tomllib.loads(pairs(written)))) == written


def draft(text):
    """What the editor calls sound must load."""
    with suppress(json.JSONDecodeError):
        value = json.loads(text)
        if isinstance(value, dict) and drafts.draft(Battlefield(), value).ok:
            sound(lambda it: sheets.spelled_out(AS_PRINTED, values.recruit_of(it).sheet), value)


PARSERS = (command, amount, trait, text_map, house, piece, draft)
WORD = re.compile(rb"[\w-]+")
WORDS = []


def sound(read, written):
    try:
        return read(written)
    except DbuError as error:
        raise AssertionError(f"Our own {written!r} is refused: {error}") from None


def attempt(data):
    with suppress(DbuError):
        if data:
            PARSERS[data[0] % len(PARSERS)](data[1:].decode(errors="replace"))


def mutate(data, most, seed):
    """Changing bytes seldom makes a known word, so half of the changes swap a whole one."""
    chance, found = random.Random(seed), list(WORD.finditer(data, 1))
    if not found or chance.random() < 0.5:
        return atheris.Mutate(data, most)
    start, end = chance.choice(found).span()
    return (data[:start] + chance.choice(WORDS) + data[end:])[:most]


def sow(folder):
    """Sound inputs to begin from."""
    cast = tomllib.loads(examples.text("orchard"))["character"]
    rows = [row for who in cast for row in who.get("traits", ())]
    rows += [row for shape in everything.TRAITS for row in shape]
    parts = [{"traits": it} for it in everything.TRAITS] + [
        {"gear": [it]} for it in everything.GEAR
    ]
    seeds = {
        command: [line for verb in VERBS for line in verb.examples],
        amount: ["4", "+1d8", "-1(bT)", "2d10T", "+1(force_mod)/4 up", "x1/2", "x1.5", "-25%"],
        trait: [pairs(row) for row in rows],
        text_map: ["# # #\n# O ~\n. . ~\n", "##.\n.O~\n"],
        house: re.split(r"\n(?=\[)", everything.HOUSE),
        piece: [pairs(it) for it in everything.GEAR],
        draft: [json.dumps({"name": "Okra", "power_level": 9} | it) for it in parts],
    }
    known = json.dumps([schema.schema(AS_PRINTED), rows]).encode()
    WORDS.extend(sorted(set(re.findall(rb'"([a-z_-]+)"', known))))
    WORDS.extend([b"0", b"-1", b"1000000", b"true", b"[]", b"{}"])
    for parser, texts in seeds.items():
        for number, text in enumerate(texts):
            Path(folder, f"{parser.__name__}-{number}").write_bytes(
                bytes([PARSERS.index(parser)]) + text.encode()
            )


if __name__ == "__main__":
    sow(sys.argv[1])
    atheris.Setup(sys.argv, attempt, custom_mutator=mutate)
    atheris.Fuzz()

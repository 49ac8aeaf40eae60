import tempfile
from pathlib import Path

import click

from tests.benchmark import commands, crowd, engine, extremes, long_fight, versions, viewer

PARTS = (
    long_fight.waiting,
    long_fight.amending,
    commands.deciding,
    commands.commanding,
    commands.starting,
    commands.crossing,
    engine.reading,
    engine.seeking,
    long_fight.whole_logs,
    engine.scaling,
    extremes.refusing,
    extremes.straining,
    viewer.viewing,
    crowd.crowding,
)
NAMES = {part.__name__: part for part in PARTS}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(NAMES)))
@click.option("--million", is_flag=True, help="Go on to 1,000,000 events, which takes long.")
@click.option("--keep", type=click.Path(exists=True, path_type=Path), help="A folder for the logs.")
def main(parts, million, keep):
    """Print each measure, with its ratios from this one run. The folder must be on a real disk."""
    with tempfile.TemporaryDirectory(dir=keep or ".") as scratch:
        folder = Path(scratch).absolute()
        sizes = [10_000, 100_000] + [1_000_000] * million
        bench = versions.bench(keep.absolute() if keep else folder, folder, sizes)
        for name in parts or NAMES:
            for line in NAMES[name](bench, folder):
                print(line, flush=True)


main()

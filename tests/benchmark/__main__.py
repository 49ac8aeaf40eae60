import tempfile
from pathlib import Path

import click

from tests.benchmark import crowd, engine, extremes, fight, viewer

PARTS = (
    engine.reading,
    engine.seeking,
    engine.commanding,
    engine.starting,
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
        logs = fight.logs(keep or folder, [10_000, 100_000] + [1_000_000] * million)
        print(f"Logs of {', '.join(f'{size:,}' for size in logs)} events")
        for name in parts or NAMES:
            for line in NAMES[name](logs, folder):
                print(line, flush=True)


main()

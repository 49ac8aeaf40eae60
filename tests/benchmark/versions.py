"""Today's code and the first release, each run in processes of its own so that they compare."""

import compileall
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

RELEASE = "5ee4d5a"
_ROOT = Path(__file__).parents[2]
_PACKAGES = ("cli", "eventsrc", "projections")
_LAUNCH = "import sys; from cli.launch import launch; sys.exit(launch())"


class Version:
    def __init__(self, name, tree, kept, scratch):
        self.name, self._kept, self.folder = name, kept / name, scratch / name
        for folder in (self._kept, self.folder):
            folder.mkdir(exist_ok=True)
        for package in _PACKAGES:  # As an installer does.
            compileall.compile_dir(tree / package, quiet=1)
        settings = dict.fromkeys(("XDG_CONFIG_HOME", "APPDATA"), str(self.folder))
        self._env = os.environ | settings | {"PYTHONPATH": str(tree)}

    def log(self, size, unit="events"):
        """The benchmark's fight, as this version plays it. It is not to be written to."""
        if not (path := self._kept / f"{size}-{unit}.dbu").exists():
            with self.probe("playing", draft := self.folder / "draft.dbu", size, unit) as play:
                play()
            shutil.move(draft, path)
        return path

    def copy(self, size, unit="events"):
        return Path(shutil.copy(self.log(size, unit), self.folder / f"copy-{size}.dbu"))

    def start(self, *words, **options):
        command = [sys.executable, "-P", "-c", _LAUNCH, *map(str, words)]
        return subprocess.Popen(command, env=self._env, cwd=self.folder, **options)

    def dbu(self, *words):
        with self.start(*words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
            said = child.stderr.read()
        assert not child.returncode, (self.name, words, said)

    @contextmanager
    def serving(self, path):
        """Gives the ARC's link and the players'."""
        with self.start("-f", path, "serve", "--port=0", stdout=subprocess.PIPE) as server:
            try:
                links = (line.split()[-1].decode() for line in server.stdout if b"://" in line)
                yield next(links), next(links)
            finally:
                server.terminate()

    @contextmanager
    def probe(self, name, *arguments):
        """Gives a function that has one of `probes.py` take its next measure."""
        script = Path(__file__).with_name("probes.py")
        command = [sys.executable, "-P", script, name, json.dumps(arguments, default=str)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env=self._env, cwd=self.folder, text=True, **pipes) as child:

            def measure():
                print(file=child.stdin, flush=True)
                return json.loads(child.stdout.readline())

            yield measure


class Bench(NamedTuple):
    today: Version
    release: Version
    sizes: list[int]  # In events, for what is compared with itself as the log grows.

    @property
    def versions(self):
        return self.today, self.release


def bench(kept, scratch, sizes):
    """The release is taken from the history of this clone."""
    (tree := scratch / "release").mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=tree, check=True)
    today = Version("today", _ROOT, kept, scratch)
    return Bench(today, Version(RELEASE, tree, kept, scratch), sizes)


def compared(what, now, then, unit):
    return f"{what}: {now:.2f} {unit}; {RELEASE} {then:.2f}; ratio {now / then:.2f}"

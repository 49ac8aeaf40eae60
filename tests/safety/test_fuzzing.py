import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest


@pytest.mark.skipif(not find_spec("atheris"), reason="Atheris has no build for this machine.")
@pytest.mark.parametrize("runs", [3_000, pytest.param(400_000, marks=pytest.mark.long)])
def test_the_parsers_stand_up_to_guided_fuzzing(tmp_path, runs):
    limits = [f"-runs={runs}", "-seed=1", "-max_len=300", "-timeout=20"]
    ran = subprocess.run(
        [
            sys.executable,
            "-m",
            "tests.safety.fuzz",
            tmp_path,
            f"-artifact_prefix={tmp_path}/",
            *limits,
        ],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert ran.returncode == 0 and f"Done {runs} runs" in ran.stderr, (
        ran.stdout + ran.stderr[-3000:]
    )

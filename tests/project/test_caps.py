"""Each front end's test of the limits, run again in a process that has little memory and time to spend."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

MEMORY_BYTES, CPU_SECONDS = 1024**3, 30


@pytest.mark.parametrize(
    "test",
    [
        "terminal/test_limits.py::test_each_limit_is_refused_by_name",
        "web/test_guards.py::test_past_each_limit_the_refusal_names_it",
        "discord_bot/test_limits.py::test_each_of_our_limits_is_refused_by_name_and_draws_no_dice",
    ],
)
def test_limits_are_refused_under_a_cap_on_memory_and_time(test, tmp_path):
    resource = pytest.importorskip("resource", reason="This system cannot cap a process")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    command = [sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path / 'capped'}", f"tests/{test}"]
    # NumPy reserves memory for a thread on every core.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run(command, cwd=ROOT, env=environment, preexec_fn=cap, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout[-2000:]

"""Installed away from the checkout, with no lock file, it runs. This needs uv, git and the package index."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT


def output(*command, cwd, typed=None):
    environment = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    done = subprocess.run(
        [str(part) for part in command], cwd=cwd, env=environment, input=typed, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def project(tmp_path):
    """A copy of the files as they are now, so that the test needs no commit and the checkout gets no build."""
    copy = tmp_path / "project"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name not in (".git", "uv.lock"):
            shutil.copy(file, copy)
    return copy


def wheel(project):
    output("uv", "build", "--wheel", cwd=project)
    return next((project / "dist").glob("*.whl"))


def git_url(project):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        output("git", *command, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_plays(project, tmp_path, source):
    home = tmp_path / "elsewhere"
    home.mkdir()
    output("uv", "venv", "--python", sys.executable, cwd=home)
    output("uv", "pip", "install", source(project), cwd=home)
    shutil.rmtree(project / "src")
    program = home / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "rollwright"
    assert "Nothing was saved" in output(program, "demo", cwd=home)
    typed = "help\nsheet Ash SPICE=2\nAsh check with spice rolled 7\n"
    lines = output(program, "play", "T", "--rules", "knights", "--json", cwd=home, typed=typed).splitlines()
    assert [json.loads(line)["ok"] for line in lines] == [True] * 3
    assert json.loads(lines[-1])["rolls"][0]["total"] == 9

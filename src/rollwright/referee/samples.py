"""A short scene for each bundled system, as table lines."""

from importlib import resources

from rollwright.names import choose
from rollwright.rules import bundled_names


def _paragraphs(system_name: str) -> list[list[str]]:
    file = resources.files(__package__) / "sample_scenes" / f"{choose('rule system', system_name, bundled_names())}.txt"
    return [paragraph.splitlines() for paragraph in file.read_text(encoding="utf-8").split("\n\n")]


def opening_lines(system_name: str) -> list[str]:
    """The lines that make the characters and start the scene, leaving every roll to the players."""
    return _paragraphs(system_name)[0]


def sample_lines(system_name: str) -> list[str]:
    """The opening lines, then the scene played to its end."""
    return [line for paragraph in _paragraphs(system_name) for line in paragraph]

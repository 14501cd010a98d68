"""`help`: examples for this table's rules."""

from rollwright.game.state import State


def help_text(state: State, topic: str) -> str:
    return f"Actions: {', '.join(state.rules.actions)}. Scenes: {', '.join(state.rules.scenes)}."

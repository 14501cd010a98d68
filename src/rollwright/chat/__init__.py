"""The dice that games print in their chat: reading them, and fitting them to a table."""

from rollwright.chat.patterns import Pattern
from rollwright.chat.reader import ChatReader, GameRoll, looks_like_chat, read_text

__all__ = ["ChatReader", "GameRoll", "Pattern", "looks_like_chat", "read_text"]

"""Table lines into commands."""

from rollwright.lines.chat import ChatLine
from rollwright.lines.files import ImportRoster, ReadChat
from rollwright.lines.parser import KEYWORDS, parse_line

__all__ = ["KEYWORDS", "ChatLine", "ImportRoster", "ReadChat", "parse_line"]

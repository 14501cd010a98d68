"""The rules explained: the card and the help."""

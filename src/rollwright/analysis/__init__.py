"""Reports that build on the odds: the tuner, balance, luck, and deep checks of a rules file."""

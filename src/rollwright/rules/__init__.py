"""Rules files: TOML into a checked, frozen rule set, over one small formula language."""

from rollwright.rules.loading import Rulebook, bundled, bundled_names, load_rules, read_rules
from rollwright.rules.problems import Problem, RulesError
from rollwright.rules.system import Rules

__all__ = ["Problem", "Rulebook", "Rules", "RulesError", "bundled", "bundled_names", "load_rules", "read_rules"]

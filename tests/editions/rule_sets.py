"""The rule sets of Woods's variants, and the modules that define them."""

import ast
from importlib import import_module

from advent.editions.its448.variant import VARIANT as VARIANT_448
from advent.editions.lupi440.variant import VARIANT as VARIANT_440
from advent.editions.woods350.variant import VARIANT as VARIANT_350
from advent.editions.woods430.variant import VARIANT as VARIANT_430
from tests.support import ROOT

VARIANTS = VARIANT_350, VARIANT_430, VARIANT_448, VARIANT_440
RULE_SETS = [*dict.fromkeys(*variant.rule_sets for variant in VARIANTS)]


def index_rule_sets():
    """Return the rule sets by module name. Editions reuse names, so a module's variable overrides its RuleSet call."""
    rule_sets_by_module = {}
    for path in sorted((ROOT / "advent/editions").rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call))
        if names := {call.args[0].value for call in calls if ast.unparse(call.func) == "RuleSet"}:
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            named_rule_sets = [rules for rules in RULE_SETS if rules.name in names]
            own_rule_sets = [
                rules for rules in named_rule_sets if any(rules is value for value in vars(module).values())
            ]
            if named_rule_sets:
                rule_sets_by_module[module.__name__] = own_rule_sets or named_rule_sets
    return rule_sets_by_module


RULE_SETS_BY_MODULE = index_rule_sets()

"""The structure of the package, which docs/architecture.md describes."""

import ast
import configparser
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import advent
from advent import a5
from advent.editions.registry import list_detection_order
from advent.model.vocabulary import WordKind
from tests.editions.rule_sets import VARIANTS
from tests.support import ROOT, get_shared_path

# A module imports only from its own layer and the earlier ones.
LAYERS = [
    *("errors", "a5", "checksum", "fileio", "download", "worker", "worker_pool"),
    *("model", "engine", "formats", "editions", "saves", "game"),
    *("catalog loader", "analysis", "maps", "search", "solver hints", "transcripts", "replay"),
    *("conformance", "testgen", "session", "web", "gym", "cli"),
    "__main__ __init__",
]
LAYER_INDEXES = {name: index for index, layer in enumerate(LAYERS) for name in layer.split()}
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "advent").rglob("*.py")
}
TREES = {module: ast.parse(path.read_text()) for module, path in PATHS.items()}


def list_imports(tree):
    """Return the package's modules that `tree` imports, eagerly, lazily or for type checking."""
    modules = set()
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module, names):
                modules |= {name if (name := f"{module}.{alias.name}") in PATHS else module for alias in names}
            case ast.Import(names):
                modules |= {alias.name for alias in names}
    return modules & PATHS.keys()


IMPORTS = {module: list_imports(tree) for module, tree in TREES.items()}


def is_in_editions(module):
    return f"{module}.".startswith("advent.editions.")


GENERAL_MODULES = [module for module in TREES if not is_in_editions(module)]
EDITION_INTERFACE = {f"advent.editions.{name}" for name in ("spec", "registry", "detection", "references")}
COMMANDS_OF_ONE_EDITION = {f"advent.cli.commands.{name}" for name in ("compile", "decompile", "a5")}
NAMED_TUPLE_MEMBERS = ("_replace", "_asdict", "_fields", "_make")


def get_layer_index(module):
    return LAYER_INDEXES[[*module.split("."), "__init__"][1]]


def find_nodes(is_violation, modules=TREES):
    return [
        f"{PATHS[module].relative_to(ROOT)}:{node.lineno}"
        for module in modules
        for node in ast.walk(TREES[module])
        if is_violation(node)
    ]


def test_no_module_imports_from_a_later_layer():
    edges = [(module, imported) for module in IMPORTS for imported in IMPORTS[module]]
    assert [edge for edge in edges if get_layer_index(edge[1]) > get_layer_index(edge[0])] == []


def test_there_is_no_import_cycle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == PATHS.keys()


def test_imports_are_absolute():
    """The other tests would miss a relative import."""
    assert find_nodes(lambda node: isinstance(node, ast.ImportFrom) and node.level) == []


def test_init_files_only_re_export():
    def is_re_export(statement):
        match statement:
            case ast.Expr(ast.Constant(str())) | ast.ImportFrom() | ast.Assign([ast.Name("__all__")], ast.List()):
                return True
        return False

    packages = [module for module, path in PATHS.items() if path.name == "__init__.py"]
    assert [module for module in packages if not all(map(is_re_export, TREES[module].body))] == []


def test_no_function_imports():
    def is_import(node):
        is_call = isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__"))
        return is_call or isinstance(node, ast.Import | ast.ImportFrom)

    functions = ast.FunctionDef | ast.AsyncFunctionDef
    assert find_nodes(lambda node: isinstance(node, functions) and any(map(is_import, ast.walk(node)))) == []


def names_edition(node):
    return isinstance(node, ast.Constant) and node.value in list_detection_order()


@pytest.mark.parametrize("layer", [name for name in LAYER_INDEXES if name != "editions"])
def test_no_edition_is_compared_outside_editions(layer):
    def compares_edition(node):
        return isinstance(node, ast.Compare | ast.MatchValue) and any(map(names_edition, ast.walk(node)))

    modules = [module for module in TREES if f"{module}.".startswith(f"advent.{layer}.")]
    assert find_nodes(compares_edition, set(modules) - {"advent.saves.v1"}) == []


def test_only_its_own_commands_import_an_edition():
    edges = [(module, name) for module in GENERAL_MODULES for name in IMPORTS[module] if is_in_editions(name)]
    assert {module for module, name in edges if name not in EDITION_INTERFACE} == COMMANDS_OF_ONE_EDITION


def test_no_word_of_an_edition_is_spelled_outside_editions():
    """Find an object of Woods's games as a vocabulary key, such as "LAMP", or in a command, such as "throw axe"."""
    nouns = {role.word for variant in VARIANTS for role in variant.roles_type.list_roles()}
    keys = nouns | {a5.make_lookup_key(noun) for noun in nouns}
    verbs = {word.text for word in advent.load("saltmarrow").vocabulary if word.kind is WordKind.VERB}

    def spells_word(node):
        if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
            return False
        verb, _, noun = node.value.upper().partition(" ")
        return node.value in keys or (a5.make_lookup_key(verb) in verbs and noun in keys)

    # The default of `magic_word` in the TOML file's [hours] is DWARF.
    assert find_nodes(spells_word, set(GENERAL_MODULES) - {"advent.model.cave_hours"}) == []


def test_no_word_is_cut_to_five_letters_outside_editions():
    """The length of a word is `EditionSpec.word_length`."""

    def is_five_letter_slice(node):
        return isinstance(node, ast.Slice) and ast.unparse(node) == f":{a5.WORD_LENGTH}"

    assert find_nodes(is_five_letter_slice, GENERAL_MODULES) == []


def list_defined_names(tree):
    """Return the names of the functions, classes, variables and attributes of `self` that `tree` defines."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                names.add(name)
    return names


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLE_MEMBERS


def test_no_module_uses_a_private_name_of_another():
    """A subclass may use those of its base, through `self`."""
    violations = []
    for module, tree in TREES.items():
        own_names = list_defined_names(tree)
        for node in ast.walk(tree):
            match node:
                case ast.ImportFrom(_, aliases):
                    violations += [(module, alias.name) for alias in aliases if is_private(alias.name)]
                case ast.Attribute(owner, name) if is_private(name) and name not in own_names:
                    if ast.unparse(owner) not in ("self", "super()", *sys.stdlib_module_names):
                        violations.append((module, name))
    assert violations == []


def test_no_alias_hides_any():
    """`type State = Any` would look like a type, while mypy checked no access to the state."""

    def is_alias_of_any(node):
        return isinstance(node, ast.TypeAlias | ast.Assign) and ast.unparse(node.value) in ("Any", "typing.Any")

    assert find_nodes(is_alias_of_any) == []


def test_the_woods_core_imports_no_puzzle():
    """Only `standard_rules`, which lists the rule sets, and the variants know the puzzles."""
    core = {module for module, path in PATHS.items() if path.parent == ROOT / "advent/editions/woods"}
    core.remove("advent.editions.woods.standard_rules")
    prefixes = tuple(f"advent.editions.woods{suffix}" for suffix in (".puzzles", ".standard_rules", "350", "430"))
    assert "advent.editions.woods.turn" in core
    assert [(module, name) for module in core for name in IMPORTS[module] if name.startswith(prefixes)] == []


def test_play_imports_nothing_heavy():
    script = "import sys, advent.cli; advent.cli.main(['play']); print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", script], input="no\n", capture_output=True, text=True, check=True)
    imported = set(result.stderr.split())
    heavy = {"pooch", "starlette", "uvicorn", "msgspec", "tqdm", "gymnasium", "numpy", "multiprocessing"}
    heavy |= {f"advent.{name}" for name in ("maps.renderers", "web", "editions.adams", "editions.woods430.variant")}
    assert ("advent.editions.woods.turn" in imported, heavy & imported) == (True, set())


def test_setup_cfg_lists_every_package():
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    packages = {".".join(path.parent.relative_to(ROOT).parts) for path in PATHS.values()}
    assert set(config["options"]["packages"].split()) == packages | {"advent.data", "advent.data.template"}


def test_a_cave_without_settings_does_not_import_their_models():
    script = "import sys, advent; advent.Game(advent.load(sys.argv[1])); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, get_shared_path("data/woods350.dat")], text=True)
    models = {"advent.model.cave", "advent.model.cave_rules", "advent.model.cave_hours"}
    assert models & set(output.split()) == {"advent.model.cave"}

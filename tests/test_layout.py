"""Which folder may import which."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDERS = ["core", "nrg", "screen", "comsense", "files", "report", "cli"]  # each imports only those before it
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for package in ("spacy_satire", "spacy_presup")
    for path in sorted((ROOT / package).rglob("*.py"))
}


def imports_of(module):
    """Our modules that it imports, wherever in the file."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf8"))):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            found.update([source], (f"{source}.{alias.name}" for alias in node.names))
    return found & set(MODULES)


def allowed_for(module):
    package, folder, *_ = module.split(".")
    if package == "spacy_presup":
        return "spacy_satire.core.", "spacy_satire.nrg.", "spacy_presup."
    if folder not in FOLDERS:  # the package's own functions, which stand on all the folders
        return ("spacy_satire.",)
    return tuple(f"spacy_satire.{name}." for name in FOLDERS[: FOLDERS.index(folder) + 1])


def test_a_folder_imports_only_from_those_above_it():
    wrong = [(m, other) for m in MODULES for other in imports_of(m) if not other.startswith(allowed_for(m))]
    assert wrong == []


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter({module: imports_of(module) for module in MODULES}).static_order())
    assert order.index("spacy_satire.nrg.export") < order.index("spacy_satire.nrg.views")

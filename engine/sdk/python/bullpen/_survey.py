"""Which of a folder's Python files plays. The interpreter compiles each, and none is run, since
a test driver or an old attempt may do anything at its top level."""
from __future__ import annotations

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterator
from enum import IntEnum

_INPUT_PATHS = ("/dev/stdin", "/dev/tty", "/dev/fd/0", "/proc/self/fd/0")
_DESCRIPTOR_CALLS = ("open", "fdopen", "FileIO", "read", "dup", "dup2")
_SDK_METHODS = ("ask", "best_guess", "candidates", "codes", "history", "option", "parts", "random",
                "rules")


class Claim(IntEnum):
    """How sure it is that a file holds the strategy."""

    NONE = 0
    IMPORTED = 1  # it takes guess or play from elsewhere
    POSSIBLE = 2  # it binds one of those names, perhaps to something else
    DEFINED = 3


class Module:
    """What one file defines and imports."""

    def __init__(self, folder: str, name: str) -> None:
        self.name = name
        self.import_name = os.path.basename(os.path.splitext(name)[0].removesuffix("/__init__"))
        self.imports: set[str] = set()  # the parts of every dotted name
        self.packages: set[str] = set()  # the first part of each
        self.loads_code = self.plays_on_import = False
        self.claim = Claim.NONE
        self.is_loop = self.asks = self.defines_play = False
        self.reads_input = self.uses_sdk = self.runs_code = False
        with open(os.path.join(folder, name), "rb") as file:
            self.text = file.read().replace(b"\r\n", b"\n")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(self.text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # The interpreter can't say. It may be the real work, and a starter must not hide it.
            if re.search(rb"(?m)^(\xef\xbb\xbf)?def (guess|play)\b", self.text):
                self.claim = Claim.DEFINED
            return
        self._read(tree)

    def _read(self, tree: ast.Module) -> None:
        for node in ast.walk(tree):
            self.asks |= isinstance(node, ast.Attribute) and node.attr == "ask"
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for dotted in [getattr(node, "module", ""), *(alias.name for alias in node.names)]:
                    self.imports.update((dotted or "").split("."))
            self.packages.update(_packages_in(node))
            self.loads_code |= isinstance(node, ast.Name) and node.id in ("__import__", "exec")
        self.loads_code |= not self.packages.isdisjoint(("importlib", "runpy"))
        self.plays_on_import = any(
            _runs_code(statement) and not isinstance(statement, ast.If)
            and any(map(_reads_input, ast.walk(statement))) for statement in tree.body)
        self.reads_input = any(map(_reads_input, ast.walk(tree)))
        self.runs_code = any(map(_runs_code, tree.body))
        claims = {"guess": Claim.NONE, "play": Claim.NONE}
        for name, claim in bindings(tree):
            if name in claims:
                claims[name] = max(claims[name], claim)
        self.defines_play = claims["play"] == Claim.DEFINED
        if not self.asks:  # then its play may be a game for a person, or a test
            claims["play"] = min(claims["play"], Claim.POSSIBLE)
        self.claim = max(claims.values())
        self.uses_sdk = "bullpen" in self.imports or self.claim != Claim.NONE and (
            _has_uncalled_guess(tree) or any(map(_takes_position, tree.body)))
        self.is_loop = claims["play"] == Claim.DEFINED and (
            claims["guess"] != Claim.DEFINED or _play_calls_guess(tree))

    def is_test(self) -> bool:
        return re.search(r"(?i)(^|[/_])tests?([/_.\d])", self.name) is not None


def bindings(node: ast.AST) -> Iterator[tuple[str, Claim]]:
    """The names that are bound at the top level, also under an `if` or a `try`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            given = child.args.posonlyargs + child.args.args
            takes_one = len(given) - len(child.args.defaults) <= 1 and (given or child.args.vararg)
            yield child.name, Claim.DEFINED if takes_one or child.decorator_list else Claim.IMPORTED
        elif isinstance(child, ast.alias):
            yield child.asname or child.name, Claim.IMPORTED
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id, Claim.POSSIBLE
        elif not isinstance(child, (ast.ClassDef, ast.AsyncFunctionDef, ast.comprehension)):
            yield from bindings(child)


def _play_calls_guess(tree: ast.Module) -> bool:
    """By itself or through the file's other functions. A local variable isn't the function."""
    uses = {}
    for function in tree.body:
        if isinstance(function, (ast.FunctionDef, ast.ClassDef)):
            names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
            uses[function.name] = ({name.id for name in names}
                                   - {name.id for name in names if isinstance(name.ctx, ast.Store)})
    reached = ["play"]
    for name in reached:
        reached += uses.pop(name, ())
    return "guess" in reached


def python_files(folder: str) -> list[str]:
    """Relative paths, the shortest first."""
    names = [os.path.relpath(os.path.join(place, file), folder)
             for place, _, files in os.walk(folder) for file in files
             if file.lower().endswith((".py", ".pyw"))]
    return sorted(names, key=lambda name: (len(name), name))


def strategies(folder: str, count_copies: bool = False) -> list[Module]:
    """The files with the best claim, but for those that only serve another such file."""
    modules = [Module(folder, name) for name in python_files(folder)]
    for module in modules:
        # Its loop may leave the asking to a helper.
        if module.defines_play and not module.asks and any(
                other.asks and not other.defines_play for other in _imported_by(module, modules)):
            module.claim = Claim.DEFINED
    work = [module for module in modules if module.claim and not module.is_test()]
    claimants = work or [module for module in modules if module.claim]
    best = max((module.claim for module in claimants), default=Claim.NONE)
    rivals = [module for module in claimants if module.claim == best]
    reach = {module: _imported_by(module, modules) for module in rivals}
    helpers = {module.text for module in rivals
               if any(module in reach[other] and other not in reach[module]
                      for other in rivals)}
    leads = [module for module in rivals if module.text not in helpers] or rivals
    originals = {module.text: module for module in reversed(leads)}
    return [module for module in leads if count_copies or originals[module.text] is module]


def _imported_by(start: Module, modules: list[Module]) -> list[Module]:
    """At any depth."""
    reached = [start]
    for module in reached:
        for name in module.imports:
            named = [other for other in modules if other.import_name == name]
            # One that no import spells out may still be found, through a change to sys.path.
            spelled = [other for other in named if module.imports.issuperset(
                set(other.name.split("/")[:-1]) - set(module.name.split("/")))]
            reached += [other for other in spelled or named if other not in reached]
    return reached[1:]


def _packages_in(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.split(".")[0] for alias in node.names]
    return [node.module.split(".")[0]] if isinstance(node, ast.ImportFrom) and node.module else []


def _reads_input(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
        called = getattr(node.func, "attr", getattr(node.func, "id", ""))
        first = node.args[0].value
        return first in _INPUT_PATHS or first == 0 and called in _DESCRIPTOR_CALLS
    return (isinstance(node, ast.Name) and node.id in ("input", "raw_input", "stdin")
            or isinstance(node, ast.Attribute) and node.attr in ("stdin", "__stdin__")
            or isinstance(node, ast.alias) and node.name in ("stdin", "fileinput", "getpass"))


def _has_uncalled_guess(tree: ast.Module) -> bool:
    """Only Bullpen would call such a function."""
    return any(isinstance(node, ast.FunctionDef) and node.name == "guess"
               and len(node.args.args) == 1 for node in tree.body) and not any(
        isinstance(node, ast.Name) and node.id == "guess" for node in ast.walk(tree))


def _takes_position(statement: ast.stmt) -> bool:
    """Whether it defines a function that treats one of its arguments as a position."""
    if not isinstance(statement, ast.FunctionDef):
        return False
    names = [argument.arg for argument in statement.args.args]
    return statement.name == "guess" and names == ["position"] or any(
        isinstance(node, ast.Attribute) and node.attr in _SDK_METHODS
        and isinstance(node.value, ast.Name) and node.value.id in names
        for node in ast.walk(statement))


def _runs_code(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return False
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        return any(map(_reads_input, ast.walk(statement)))
    return any(isinstance(node, (ast.Call, ast.While)) for node in ast.walk(statement))


def is_program(folder: str, lead: str, must_read: bool) -> bool:
    """A console program may well have a guess or a play of its own, which isn't a strategy."""
    modules = [Module(folder, name) for name in python_files(folder)]
    named = [module for module in modules if module.name == lead]
    modules = named + _imported_by(named[0], modules) if named else modules
    if not any(module.runs_code for module in named or modules):
        return False
    if any(module.reads_input for module in modules):
        return not any(module.uses_sdk or module.asks and module.defines_play
                       for module in modules)
    return not must_read and not any(module.claim for module in modules)


def drivers(folder: str, packages: list[str]) -> list[Module]:
    """Among a teacher's files. One that can't reach a student's code is a helper, even if it has
    a test or a game of its own."""
    modules = [Module(folder, name) for name in python_files(folder)]
    known = {module.import_name for module in modules} | sys.stdlib_module_names | {"bullpen"}
    known.update(packages)
    found = [module for module in modules if module.plays_on_import or module.runs_code and any(
        part.loads_code or part.packages - known
        for part in [module, *_imported_by(module, modules)])]
    return [module for module in found
            if not any(module in _imported_by(other, modules) for other in found)] or found


def _answer(folder: str, question: str, detail: str) -> list[str]:
    if question == "drivers":
        return [module.name for module in drivers(folder, detail.split())]
    if question.startswith("program"):
        return ["yes"] if is_program(folder, detail, must_read=question != "program") else []
    return [module.name for module in strategies(folder, count_copies=question == "each")
            if module.claim == Claim.DEFINED]


if __name__ == "__main__":  # the engine asks (engine/languages/python.cpp)
    for line in _answer(*sys.argv[1:]):
        print(line)

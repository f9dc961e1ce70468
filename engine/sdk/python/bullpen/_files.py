"""Importing a strategy's files, and naming them in a traceback as their author would."""
from __future__ import annotations

import ast
import builtins
import os
import sys
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from ._advice import advice
from ._survey import bindings

_MAX_FRAMES = 12  # the innermost; a reason is cut at a few thousand bytes
_ROOT_PACKAGE = "strategy_files"  # the folder itself, for a lead that imports from "."


class _Stop:
    """A call of input or exit that ended the top level of the main file."""

    def __init__(self, error: BaseException, text: bytes, path: str, own_prefix: str) -> None:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                  if frame.filename.startswith(own_prefix)]
        line = frames[0].lineno or 0
        self._error = error
        self._place = f"{frames[-1].filename}:{frames[-1].lineno}"
        self._call = "input()" if isinstance(error, EOFError) else "exit()"
        unfinished = [node for node in ast.parse(text, path).body if (node.end_lineno or 0) >= line]
        self._skipped_names = {name for name, _ in bindings(ast.Module(unfinished, []))} | {
            node.name for node in unfinished if isinstance(node, ast.ClassDef)}
        self._skipped_code = len(unfinished) > 1
        self.skipped_functions = {node.name for node in unfinished
                                  if isinstance(node, ast.FunctionDef)}

    def add_to(self, summary: str, error: BaseException) -> str:
        """Names the call in the summary of a later error, which it may have caused."""
        if isinstance(error, NameError) and error.name in self._skipped_names:
            why = "a strategy has no keyboard, so " if self._call == "input()" else ""
            return (f"{self._place}: {why}the call of {self._call} ended the file before it "
                    f"defined {error.name}; remove that call\n")
        if error is self._error or not self._skipped_code:
            return summary
        return (f"{summary.rstrip()} (the call of {self._call} at {self._place} ended the file, so "
                "the code after it never ran)\n")


class Files:
    """The cache's copy of a strategy. Also the finder through which its files import each other."""

    def __init__(self, folder: str, lead: str, may_name_folder: bool) -> None:
        self.lead = lead
        self._folder = folder
        self._may_name_folder = may_name_folder
        self._prefix = folder + os.sep
        self._lead_path = self._prefix + lead
        self._packages = lead.split(os.sep)[:-1]
        self._roots = [os.path.join(folder, *self._packages[:depth])
                       for depth in range(len(self._packages), -1, -1)]
        self._stop: _Stop | None = None

    def find_spec(self, name: str, path: Sequence[str] | None = None,
                  target: ModuleType | None = None) -> ModuleSpec | None:
        """Its files hide the standard library's, as a script's do. The lead hides nothing."""
        spec = PathFinder.find_spec(name, self._roots) if path is None else None
        if spec and spec.origin == self._lead_path:
            elsewhere = [item for item in sys.path if item not in self._roots]
            return PathFinder.find_spec(name, elsewhere)
        return spec if spec and spec.origin else None

    def import_lead(self) -> ModuleType:
        sys.meta_path.insert(0, self)
        # As when Python runs the file. The other roots are for folders without an __init__.py.
        sys.argv[:] = [self._lead_path]
        sys.path[:] = [self._roots[0], *sys.path, *self._roots[1:]]
        for root in self._roots:
            for name in {file.removesuffix(".py") for file in os.listdir(root)} - {"bullpen"}:
                spec = self.find_spec(name) if name in sys.modules else None
                if spec and str(spec.origin).startswith(self._prefix):
                    del sys.modules[name]  # we imported the standard one, and keep it

        name = os.path.splitext(os.path.basename(self.lead))[0]
        if (name in sys.stdlib_module_names or name in sys.modules or not name.isidentifier()
                or self.find_spec(name)):  # an installed package
            name = "strategy"
        # pickle looks in __main__ for the classes that the file had when it ran as a script.
        module = sys.modules[name] = sys.modules["__main__"] = ModuleType(name)
        module.__file__ = self._lead_path
        module.__package__ = self._package_of_lead()
        loader = SourceFileLoader(name, self._lead_path)
        text = loader.get_data(self._lead_path)
        code = loader.source_to_code(text, self._lead_path)
        vars(builtins).update(exit=sys.exit, quit=sys.exit)  # the site module's, which we lack
        try:
            exec(code, vars(module))
        except (SystemExit, EOFError) as error:
            # Test code below the strategy may end the script, or wait for a key.
            if not any(callable(vars(module).get(entry)) for entry in ("guess", "play")):
                raise
            self._stop = _Stop(error, text, self._lead_path, self._prefix)
            if isinstance(error, EOFError) and self._stop.skipped_functions & {"guess", "play"}:
                raise  # an earlier version of the strategy must not play in place of the last
        return module

    def _package_of_lead(self) -> str:
        """The name from which the lead's relative imports start."""
        depth = len(self._packages)
        while depth > 0 and self._packages[depth - 1].isidentifier() and os.path.exists(
                os.path.join(self._folder, *self._packages[:depth], "__init__.py")):
            depth -= 1
        if depth < len(self._packages):  # a real package, which its files may also import by name
            return ".".join(self._packages[depth:])
        depth = len(self._packages) if any("." in part for part in self._packages) else 0
        root = sys.modules[_ROOT_PACKAGE] = ModuleType(_ROOT_PACKAGE)
        root.__path__ = [os.path.join(self._folder, *self._packages[:depth])]
        return ".".join([_ROOT_PACKAGE, *self._packages[depth:]])

    def explain(self, error: BaseException) -> str:
        """A line that sums the error up, then the traceback through the strategy's own files."""
        report = traceback.TracebackException.from_exception(error)
        self._keep_own_frames(report)
        place, message = self.lead, list(report.format_exception_only())[0]
        if report.stack:
            place = f"{report.stack[-1].filename}:{report.stack[-1].lineno}"
        if isinstance(error, SyntaxError):
            message = f"{type(error).__name__}: {error.msg}"
            if error.lineno and (error.filename or "").startswith(self._prefix):
                place = f"{error.filename}:{error.lineno}"
        hint = advice(error, self._folder, self._may_name_folder)
        text = f"{place}: {message.splitlines()[0]}{f' ({hint})' if hint else ''}\n"
        if self._stop:
            text = self._stop.add_to(text, error)
        if report.stack or isinstance(error, SyntaxError):
            text += "".join(report.format())
        return text.replace(self._prefix, "").rstrip()

    def _keep_own_frames(self, report: traceback.TracebackException) -> None:
        own = [frame for frame in report.stack if frame.filename.startswith(self._prefix)]
        report.stack[:] = own[-_MAX_FRAMES:]
        for earlier in (report.__cause__, report.__context__):
            if earlier is not None:
                self._keep_own_frames(earlier)

"""The installed packages that an entry may import (engine/languages/packages/entry_packages.cpp).
Programs use this file too, so it imports nothing of the SDK."""
from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType
from typing import Any

_folder = os.environ.get("BULLPEN_PACKAGES", "")  # holds a link to each package
_listed = os.environ.get("BULLPEN_LISTED_PACKAGES")  # None outside an assignment
_real_import = builtins.__import__


def add_to_path() -> None:
    sys.path.append(_folder)
    if _listed is not None:
        setattr(builtins, "__import__", _import_if_listed)


def _import_if_listed(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (),
                      level: int = 0) -> ModuleType:
    """Only packages may import a package that is there because a listed one needs it."""
    module = _real_import(name, globals, locals, fromlist, level)
    top = name.partition(".")[0]
    # A list shows that compiled code imports it, and the frame is then just that code's caller.
    if level > 0 or isinstance(fromlist, list) or top in (_listed or "").split():
        return module
    importer = sys._getframe(1).f_globals.get("__file__")  # none for code that a package generates
    if importer and not _is_installed(importer) and _is_installed(
            getattr(sys.modules.get(top), "__file__", None)):
        raise ModuleNotFoundError(f"No module named {top!r}", name=top)
    return module


def _is_installed(file: str | None) -> bool:
    return (file or "").startswith(_folder + os.sep)


def advice(error: ModuleNotFoundError) -> str:
    top = (error.name or "").partition(".")[0]
    if _listed is None:
        return ("only the standard library, the installed packages that it imports and its own "
                "files are in reach")
    if top in _listed.split():
        return f"the installed version of {top} has no such module"
    return ("this assignment allows only the standard library"
            f"{''.join(', ' + name for name in _listed.split())} and your own files")

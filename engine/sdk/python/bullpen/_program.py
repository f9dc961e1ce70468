"""Runs a console program or a position server, much as `python3 FILE` would."""
from __future__ import annotations

import _locale  # type: ignore[import]
import os
import site
import sys
from typing import Any, Callable

_ROOT_PACKAGE = "program_files"  # the folder itself, for a file that imports from "."
_real_setlocale: Callable[[int, str | None], str] = _locale.setlocale


def _setlocale(category: int, locale: str | None = None) -> str:
    """A name that only Windows knows, such as "Russian", leaves the locale as it is."""
    try:
        return _real_setlocale(category, locale)
    except _locale.Error:
        return _real_setlocale(category, None)


def _find_packages(path: str, root: str, text: bytes, names: tuple[str, ...]) -> str | None:
    """Lets the file import the project's packages, as it could under `python3 -m` or in an IDE.
    `names` has those of the modules that it imports. Returns the name of its own package."""
    folders = [os.path.dirname(path)]  # from the file's own up to the root
    while len(folders[-1]) > len(root):
        folders.append(os.path.dirname(folders[-1]))
    sys.path += [*folders[1:], *filter(os.path.isdir, [root + "/src"])]
    dotted = [name.split(".") for name in names if "." in name]
    for folder in folders[:-1]:
        # So that game/game.py doesn't hide the package game.
        if any(parts[0] == os.path.basename(folder) and _has_module(folder, parts[1])
               for parts in dotted):
            sys.path.insert(0, os.path.dirname(folder))
            if not os.path.exists(folder + "/__init__.py"):
                _add_package(os.path.basename(folder), folder)
    # The root may be a package too, but its name is lost.
    if os.path.exists(root + "/__init__.py") or os.path.exists(root + "/__main__.py"):
        for name, inner, *_ in dotted:
            if _has_module(root, inner) and name not in sys.stdlib_module_names and not any(
                    _has_module(folder, name) for folder in sys.path):
                _add_package(name, root)
    if b"from ." not in text:
        return None
    _add_package(_ROOT_PACKAGE, root)
    inside = [os.path.basename(folder) for folder in reversed(folders[:-1])]
    depth = 1
    while depth < len(inside) and os.path.exists(folders[depth] + "/__init__.py"):
        depth += 1
    if inside and os.path.exists(folders[0] + "/__init__.py") and inside[-depth].isidentifier():
        sys.path.insert(0, folders[depth])  # its files may import it by its name too
        return ".".join(inside[-depth:])
    if any("." in name for name in inside):
        _add_package(_ROOT_PACKAGE, folders[0])
        return _ROOT_PACKAGE
    return ".".join([_ROOT_PACKAGE, *inside])


def _has_module(folder: str, name: str) -> bool:
    return os.path.isdir(f"{folder}/{name}") or os.path.exists(f"{folder}/{name}.py")


def _add_package(name: str, folder: str) -> None:
    package = sys.modules[name] = type(sys)(name)
    package.__path__ = [folder]


def _packages_module() -> Any:
    """A program can't read the SDK's folder, so it can't import from there."""
    module = type(sys)("_bullpen_packages")
    with open(os.path.dirname(__file__) + "/_packages.py", "rb") as file:
        exec(file.read(), vars(module))
    return module


def _run(path: str, root: str) -> None:
    setattr(_locale, "setlocale", _setlocale)
    site.setquit()  # for exit()
    sys.argv = [path]
    sys.path[0] = os.path.dirname(path)
    script = type(sys)("__main__")
    names: dict[str, Any] = vars(script)
    names["__file__"] = path
    sys.modules["_bullpen_program"] = sys.modules["__main__"]  # keeps this module alive
    sys.modules["__main__"] = script
    with open(path, "rb") as file:
        text = file.read()
    try:
        code = compile(text, path, "exec", dont_inherit=True)
        names["__package__"] = _find_packages(path, root, text, code.co_names)
        if "BULLPEN_PACKAGES" in os.environ:
            _packages_module().add_to_path()
        exec(code, names)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError):
            error.msg = f"{error.msg} ({_packages_module().advice(error)})"
        import traceback
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        report = "".join(traceback.format_exception(type(error), error, frames))
        sys.exit(report.replace(os.path.dirname(path) + "/", "").replace(root + "/", "").rstrip())


if __name__ == "__main__":
    _run(*sys.argv[1:])

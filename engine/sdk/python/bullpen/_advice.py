"""What to change, for the errors that a strategy meets here but not on its author's computer."""
from __future__ import annotations

import os

_WINDOWS_MODULES = {"msvcrt", "winsound", "winreg", "_winapi", "win32api", "win32con", "nt"}
_SEVERAL_FILES = "; for a strategy in several files, name their folder"


def advice(error: BaseException, folder: str, may_name_folder: bool) -> str:
    """Empty if there is none. `folder` holds the strategy's files."""
    more = _SEVERAL_FILES if may_name_folder else ""
    if isinstance(error, ModuleNotFoundError):
        if error.name in _WINDOWS_MODULES:
            return (f"{error.name} exists only on Windows; remove the import and its uses, as a "
                    "strategy reads no keys and makes no sound")
        from . import _packages
        return _packages.advice(error) + more
    if isinstance(error, (FileNotFoundError, PermissionError)) and error.filename is not None:
        return _on_file(error, folder) or "it can read only its own files, and write none" + more
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "a strategy has no keyboard; remove the call of input"
    if isinstance(error, AttributeError):
        if "'Position' object has no attribute 'ask'" in str(error):
            return "a function that asks in a loop must be named play"
        if error.name in ("windll", "WinDLL", "startfile"):
            return f"{error.name} exists only on Windows; remove the line that uses it"
    return ""


def _on_file(error: OSError, folder: str) -> str:
    wanted = os.path.basename(str(error.filename).replace("\\", "/")).lower()
    for place, _, files in os.walk(folder):
        for file in files:
            if file.lower() == wanted and isinstance(error, FileNotFoundError):
                return (f"its file is {os.path.relpath(os.path.join(place, file), folder)}; on "
                        "Linux, letter case matters, and a path is relative and written with /")
    return ""

"""What the plugin calls (engine/players/plugin/python/interpreter.cpp)."""
from __future__ import annotations

import os
from types import ModuleType

import _bullpen

from . import _chance, _code, _survey
from ._code import Code, as_code
from ._files import Files
from ._game import next_guess
from ._position import Position


def _option(name: str) -> str:
    return os.fsdecode(_bullpen.option("bullpen." + name) or b"")


_folder = _option("folder")
_files: Files | None = None
_lead: ModuleType
_is_loop = False


class _NoLead(Exception):
    """No file plays, or several might."""


def _find_lead() -> str:
    found = sorted(module.name for module in _survey.strategies(_folder))
    if len(found) > 1:
        raise _NoLead(" and ".join(found) + " each define a strategy; keep only one of them")
    found = found or _survey.python_files(_folder)
    if len(found) > 1:
        raise _NoLead(f"none of {', '.join(sorted(found))} defines guess(position) or play(game)")
    return found[0]


def _plays_a_loop(lead: str) -> bool:
    """Where there are both, guess may be only a helper of play's."""
    guess, play = (callable(vars(_lead).get(name)) for name in ("guess", "play"))
    if not (guess or play):
        raise NameError("it defines neither guess(position) nor play(game)")
    return play and (not guess or _survey.Module(_folder, lead).is_loop)


def load() -> tuple[str, str | None]:
    """Returns the strategy's description, and its reason to decline the rules if it has one."""
    global _files, _lead, _is_loop
    lead = _option("lead") or _find_lead()
    _files = Files(_folder, lead, may_name_folder=bool(_option("alone")))
    rules = Position().rules()
    _chance.take_over_random_module()
    if "BULLPEN_PACKAGES" in os.environ:  # other strategies needn't wait for these imports
        from . import _numpy_chance, _packages
        _packages.add_to_path()
        _numpy_chance.take_over_when_imported()
    _code.is_score_withheld = bool(_option("withhold_score"))
    _lead = _files.import_lead()
    names = vars(_lead)
    _is_loop = _plays_a_loop(lead)
    description = str(names["__doc__"] or "").strip().partition("\n")[0].strip()
    reason = names["declines"](rules) if "declines" in names else None
    return _plain(description), _plain(str(reason)) if reason else None


def guess() -> Code:
    # A call of random.seed lasts only for its own position: the next may be another game's.
    for generator in _chance.shared_generators:
        generator.seed()
    return next_guess(_lead.play) if _is_loop else as_code(_lead.guess(Position()))


def explain(error: BaseException) -> bytes:
    return _plain(_files.explain(error) if _files else str(error)).encode()


def _plain(text: str) -> str:
    """Fit to be a C string in UTF-8."""
    return text.replace("\0", "\\0").encode(errors="backslashreplace").decode()

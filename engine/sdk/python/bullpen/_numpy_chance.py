"""Makes numpy's generators follow position.random, as _chance.py does for `random`.

A generator without a seed takes one from each position in which it is used. It waits for its first
use there, since a strategy that takes no random number must not count as random."""
from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from . import _chance
from ._position import Position


def _after_seeding(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(self: Any, *arguments: Any, **options: Any) -> Any:
        position = Position._current
        point = position, position._turns  # a loop's position moves on
        if not self._has_own_seed and self._seeded_at != point:
            self._seeded_at = point
            self._take_seed([position.random(2**32) for _ in range(4)])
        return method(self, *arguments, **options)
    return call


def _following(base: Any) -> Any:
    """A subclass whose methods first seed it, if they must."""
    names = [name for name in dir(base) if not name.startswith("_")] + ["__reduce__"]
    members: dict[str, Any] = {"_has_own_seed": True, "_seeded_at": None}
    for name in names:
        member = getattr(base, name)
        members[name] = (_after_seeding(member) if callable(member)
                         else property(_after_seeding(member.__get__)))
    return type(base.__name__, (base,), members)


def _take_over_random_state(module: Any) -> None:
    base = module.RandomState

    class AcceptsBase(type):
        """A copy or a pickle of a RandomState comes back as numpy's own class."""

        def __instancecheck__(cls, value: object) -> bool:
            return type.__instancecheck__(base if cls is RandomState else cls, value)

    class RandomState(_following(base), metaclass=AcceptsBase):  # type: ignore[misc]
        _take_seed = base.seed

        def __init__(self, seed: Any = None) -> None:
            super().__init__(seed)
            self._has_own_seed = seed is not None

        def seed(self, seed: Any = None) -> None:
            if seed is not None:
                base.seed(self, seed)
            self._has_own_seed, self._seeded_at = seed is not None, None

        def set_state(self, state: Any) -> None:
            base.set_state(self, state)
            self._has_own_seed = True

    # The module's functions are the methods of one hidden generator.
    shared = RandomState()
    _chance.shared_generators.append(shared)
    module.RandomState, module.mtrand._rand = RandomState, shared
    for name in module.mtrand.__all__:
        if hasattr(shared, name):
            for place in (module, module.mtrand):
                setattr(place, name, getattr(shared, name))


def _take_over_default_rng(module: Any) -> None:
    base, real_default_rng = module.Generator, module.default_rng

    class Generator(_following(base)):  # type: ignore[misc]
        def _take_seed(self, seed: list[int]) -> None:
            base.__init__(self, module.PCG64(seed))

    def default_rng(seed: Any = None) -> Any:
        if seed is not None:
            return real_default_rng(seed)
        generator = Generator(module.PCG64(0))
        generator._has_own_seed = False
        return generator

    module.default_rng = default_rng


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _take_over_random_state(module)
        _take_over_default_rng(module)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None,
                  target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.origin and spec.submodule_search_locations:
            spec.loader = _Loader(name, spec.origin)
        return spec


def take_over_when_imported() -> None:
    sys.meta_path.insert(0, _Finder())

"""All that a strategy knows when it must guess."""
from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import _bullpen

from ._code import Answer, Code, Codes, Rules, Turn, answer_of, as_code, symbols
from ._cost import WHOLE, PartCost, Parts

Value = TypeVar("Value", bound="bool | int | float | str | Code | None")

# The latest history of each length, with its candidates: a loop asks for them in every replay.
_candidates: dict[int, tuple[object, Codes]] = {}


@cache
def _rules() -> Rules:
    return Rules(*_bullpen.rules())


@cache
def _codes() -> Codes:
    return Codes(_bullpen.codes(0), _rules().length)


@cache
def _guesses() -> Codes:
    return Codes(_bullpen.guesses(0), _rules().length)


def _parse_option(name: str, text: str, fallback: object) -> object:
    kinds: list[tuple[type, Callable[[str], Any], str]] = [
        (bool, {"true": True, "false": False}.__getitem__, "true or false"),
        (int, int, "a whole number"), (float, float, "a number"), (Code, Code, "a code")]
    for kind, parse, wanted in kinds:
        if isinstance(fallback, kind):
            try:
                return parse(text)
            except (KeyError, ValueError):
                raise ValueError(f'option "{name}" is "{text}"; expected {wanted}') from None
    return text


def _of_sizes(cost: Callable[[Parts], float]) -> Callable[[Any], float]:
    return lambda sizes: cost(Parts(sizes))


class Position:
    """The rules and the turns so far. It lives until `guess` returns; its lists may be kept."""

    _current: Position  # the one that the strategy was last given

    def __init__(self) -> None:
        self._path = _bullpen.history()
        self._turns = len(self._path)
        self._searching = False
        Position._current = self

    def rules(self) -> Rules:
        return _rules()

    def history(self) -> list[Turn]:
        """The turns so far, oldest first."""
        return [Turn(Code(guess), Answer(bulls, cows))
                for guess, bulls, cows in self._path[:self._turns]]

    def marks(self) -> list[str]:
        """The marks of each turn, oldest first, such as "BC--C"."""
        if _rules().answer != "marks":
            raise ValueError('position.marks() needs a game whose answer is "marks"')
        return _bullpen.history_marks(self._point())

    def score(self, guess: str | Sequence[int], secret: str | Sequence[int]) -> Answer:
        """The answer that the guess would get from the secret, under these rules."""
        return answer_of(_bullpen.score_by_rules(symbols(guess), symbols(secret)))

    def fits(self, code: str | Sequence[int]) -> bool:
        """Whether the code agrees with every answer so far. It need not be a possible secret."""
        return _bullpen.fits(self._point(), symbols(code))

    def candidates(self) -> Codes:
        """The codes that fit the history, ascending. Never empty."""
        turns = self._point()
        # Different marks may have the same numbers of bulls and cows.
        path = self._path[:turns], self.marks() if _rules().answer == "marks" else None
        if turns not in _candidates or _candidates[turns][0] != path:
            _candidates[turns] = path, Codes(_bullpen.candidates(turns), _rules().length)
        return _candidates[turns][1]

    def sample(self, n: int) -> list[Code]:
        """From 1 to n different candidates, chosen at random. It works in a game of any size."""
        return list(Codes(_bullpen.sample(self._point(), max(0, min(n, 2**31))), _rules().length))

    def codes(self) -> Codes:
        """Every code that may be the secret, ascending."""
        return _codes()

    def guesses(self) -> Codes:
        """Every guess that is legal in this position, ascending. It keeps to the word lists."""
        if _rules().hard_mode == "off":
            return _guesses()
        return Codes(_bullpen.guesses(self._point()), _rules().length)

    def random(self, n: int) -> int:
        """Uniform in [0, n), and the same on every platform for one seed, round and history."""
        if not 1 <= n < 2**64:
            raise ValueError("position.random(n) needs an n from 1 to 2**64 - 1")
        return _bullpen.random(self._point(), n)

    def option(self, name: str, fallback: Value) -> Value:
        """A value from the entry's `options`, as the type of the fallback; for None, a str."""
        text = _bullpen.option(name)
        if text is None:
            return fallback
        return cast(Value, _parse_option(name, os.fsdecode(text), fallback))

    def parts(self, guess: str | Sequence[int]) -> Parts:
        """The sizes of the parts into which a legal guess splits the candidates."""
        return Parts(_bullpen.parts(self._point(), as_code(guess)))

    def best_guess(self, cost: PartCost | Callable[[Parts], float]) -> Code:
        """The legal guess of least cost. Ties go to a candidate, then to the lowest code.

        A cost is made by sum_of or max_of, or is any function of Parts, which is slower.
        """
        if self._searching:
            raise RuntimeError("a cost can't call best_guess")
        kind, function = cost if isinstance(cost, PartCost) else (WHOLE, _of_sizes(cost))
        self._searching = True
        try:
            return Code(_bullpen.best_guess(self._point(), kind, function, self._next_label()))
        finally:
            self._searching = False

    def _next_label(self) -> int:
        """bullpen_cost's label; 0 promises nothing."""
        return 0

    def _point(self) -> int:
        if self is not Position._current:
            raise RuntimeError("a position can't be used after the call that it was given to")
        return self._turns

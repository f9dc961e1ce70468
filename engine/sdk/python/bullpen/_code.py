"""Codes, answers, rules and scoring."""
from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, overload

import _bullpen

_SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyz"
_NUMBERS = {symbol: number for number, symbol in enumerate(_SYMBOLS)}


def _symbols_of(text: str) -> list[int]:
    """Any other character is 36 plus its code point, as in bullpen/symbol.hpp."""
    if not text.isascii():
        import unicodedata
        text = unicodedata.normalize("NFC", text).replace("\u0130", "i")
    return [_NUMBERS.get(symbol, len(_SYMBOLS) + ord(symbol)) for symbol in text.lower()]


def _text_of(symbol: int) -> str:
    if symbol in range(len(_SYMBOLS)):
        return _SYMBOLS[symbol]
    point = symbol - len(_SYMBOLS)
    if point not in range(0x20, 0x110000) or 0x7f <= point < 0xa0 or 0xd800 <= point < 0xe000:
        return "?"
    return "?" if point < 0x80 and chr(point).isalnum() else chr(point)


class Code(list[int]):
    """A secret or a guess: a list of symbols. It may be illegal; the referee judges that.

    Write Code("0123"), Code("crane"), Code([0, 1, 2, 3]) or Code(0, 1, 2, 3).
    """

    __slots__ = ()

    def __init__(self, digits: str | Iterable[int] | int = (), *more: int) -> None:
        if isinstance(digits, str):
            digits = _symbols_of(digits)
        elif isinstance(digits, int):
            digits = (digits,)
        self.extend(digits)
        self.extend(more)

    def copy(self) -> Code:
        return Code(self)

    def text(self) -> str:
        """Such as "0123" or "crane", with "?" for a number that is no symbol."""
        return "".join(map(_text_of, self))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Code({self.text()!r})"

    def __format__(self, layout: str) -> str:
        return format(self.text(), layout)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def as_code(guess: object) -> Code:
    if isinstance(guess, str):
        return Code(guess)
    if hasattr(guess, "tolist"):  # numpy's arrays and numbers are no lists and ints
        guess = guess.tolist()
    if isinstance(guess, (list, tuple)) and all(hasattr(digit, "__index__") for digit in guess):
        return Code(guess)
    raise TypeError(f'a guess is a Code, a str such as "0123" or a list of ints, not {guess!r:.80}')


class Codes(Sequence[Code]):
    """A read-only list that makes each Code only when it is read. `list(codes)` is a copy."""

    def __init__(self, digits: Sequence[int], length: int) -> None:
        self._digits = digits
        self._length = length
        self._starts = range(0, len(digits), length)

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: int) -> Code: ...

    @overload
    def __getitem__(self, index: slice) -> list[Code]: ...

    def __getitem__(self, index: int | slice) -> Code | list[Code]:
        if isinstance(index, slice):
            return [self._at(start) for start in self._starts[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"read item {index} of a list of {len(self)}")
        return self._at(self._starts[index])

    def __iter__(self) -> Iterator[Code]:
        return map(self._at, self._starts)

    def __contains__(self, code: object) -> bool:
        wanted = as_code(code)
        low, high = 0, len(self)
        while high - low > 1:  # by halves, since the codes ascend
            middle = (low + high) // 2
            low, high = (middle, high) if self[middle] <= wanted else (low, middle)
        return self[low] == wanted

    def __repr__(self) -> str:
        return f"[{', '.join(map(repr, self[:10]))}{', ...' if len(self) > 10 else ''}]"

    def _at(self, start: int) -> Code:
        code = list.__new__(Code)  # skips __init__, which would double the time
        code.extend(self._digits[start:start + self._length])
        return code


class Answer(NamedTuple):
    bulls: int = 0
    cows: int = 0


class Turn(NamedTuple):
    guess: Code
    answer: Answer


class Rules(NamedTuple):
    """The defaults are the classic game: four distinct digits from 0 to 9."""

    length: int = 4
    lowest: int = 0
    highest: int = 9
    repeats: bool = False
    leading_zero: bool = True
    free_guesses: bool = False
    answer: str = "bulls-cows"
    cows_anywhere: bool = False
    hard_mode: str = "off"
    words: bool = False

    def allows_guess(self, code: str | Sequence[int]) -> bool:
        """Whether the code may be a first guess. Every possible secret may."""
        if self.words:
            return _bullpen.is_word(as_code(code), True)
        free = Rules(self.length, self.lowest, self.highest, repeats=True)
        return (free if self.free_guesses else self).allows(code)

    def allows(self, code: str | Sequence[int]) -> bool:
        """Whether the code may be a secret."""
        digits = as_code(code)
        if self.words:
            return _bullpen.is_word(digits, False)
        return (len(digits) == self.length
                and all(self.lowest <= digit <= self.highest for digit in digits)
                and (self.repeats or len(set(digits)) == self.length)
                and (self.leading_zero or digits[0] != 0))


_ANSWERS = [Answer(bulls, cows) for bulls in range(33) for cows in range(33)]
is_score_withheld = False


def symbols(code: str | Sequence[int]) -> Sequence[int]:
    return _symbols_of(code) if isinstance(code, str) else code


def answer_of(number: int) -> Answer:
    return _ANSWERS[number]


def score(guess: str | Sequence[int], secret: str | Sequence[int]) -> Answer:
    """The bulls and cows that this guess gets from this secret."""
    if is_score_withheld:
        raise RuntimeError("this assignment withholds score; write that function yourself")
    return _ANSWERS[_bullpen.score(Code(guess) if isinstance(guess, str) else guess,
                                   Code(secret) if isinstance(secret, str) else secret)]


def marks(guess: str | Sequence[int], secret: str | Sequence[int]) -> str:
    """Wordle's marks, such as "BC--C": a bull, a cow or a miss for each place."""
    if is_score_withheld:
        raise RuntimeError("this assignment withholds marks; write that function yourself")
    return _bullpen.marks(symbols(guess), symbols(secret))

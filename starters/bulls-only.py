# A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
# Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
# Calls come from many games, mixed, so keep nothing between them.
#
# This one wins slowly, because it uses only a part of each answer. Make it use all of it.
# In the strict hard mode, most of its guesses are illegal until you do.
from bisect import bisect

from bullpen import Code, Position, Turn


def may_be_secret(code: Code, turn: Turn, kind_of_answer: str) -> bool:
    if kind_of_answer == "shared":  # Its one number is in `cows`.
        found = sum(symbol in code for symbol in turn.guess)
        return code != turn.guess and found >= turn.answer.cows >= min(found, 1)
    return sum(a == b for a, b in zip(turn.guess, code)) == turn.answer.bulls


def guess(position: Position) -> Code:
    # position.history()            the turns so far, each with a guess and an answer (bulls, cows)
    # position.marks()              in a game of marks, those of each turn, such as "BC--C"
    # position.codes()              all the possible secrets, lowest first
    # position.random(n)            a random number from 0 to n - 1
    # position.score(guess, code)   the bulls and cows that a guess would get
    history, rules = position.history(), position.rules()
    codes = position.guesses() if rules.hard_mode == "hints" else position.codes()
    start = bisect(codes, history[-1].guess) if history else 0  # The lower codes didn't fit.
    return next(code for code in codes[start:]
                if all(may_be_secret(code, turn, rules.answer) for turn in history))

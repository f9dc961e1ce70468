# A strategy for a game that has too many codes to list. A code is a row of digits.
# Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
# Calls come from many games, mixed, so keep nothing between them.
from bullpen import Code, Position


def guess(position: Position) -> Code:
    # position.history()            the turns so far, each with a guess and an answer (bulls, cows)
    # position.sample(n)            up to n codes that could still be the secret
    # position.score(guess, code)   the answer that a guess would get if this code were the secret
    # position.random(n)            a random number from 0 to n - 1
    return position.sample(1)[0]

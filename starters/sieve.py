# A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
# Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
# Calls come from many games, mixed, so keep nothing between them.
from bullpen import Code, Position


def guess(position: Position) -> Code:
    # position.history()      the turns so far, each with a guess and an answer (bulls, cows)
    # position.marks()        in a game of marks, those of each turn, such as "BC--C"
    # position.candidates()   the codes that could still be the secret, lowest first
    # position.guesses()      all the guesses that are legal now
    # position.parts(code)    how many candidates would give each answer to that guess
    # position.random(n)      a random number from 0 to n - 1
    return position.candidates()[0]

# Bullpen calls `guess` once for each position. Calls come from many games, mixed, so keep nothing
# between them.
#
#     position.candidates()          the words that could still be the secret, in alphabetical order
#     position.guesses()             every word that you may guess now
#     position.history()             the turns so far, each with a guess
#     position.marks()               the marks of each of those turns, such as "BC--C"
#     bullpen.marks(guess, secret)   the marks that a guess would get
#     word.text()                    a word as a str
import bullpen


def guess(position: bullpen.Position) -> bullpen.Code:
    # This always wins in the end. Which guess would leave fewer candidates?
    return position.candidates()[0]

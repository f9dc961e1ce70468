"""`sampled-entropy` on games that are too large to list: its mean, and its CPU time a game."""

from collections.abc import Iterator

from measure import Bench, Figure, output_of

# The places, the highest colour, the secrets, and the most guesses and seconds for a game.
GAMES = [
    (6, "8", 500, 6.42, 0.2),
    (7, "9", 500, 7.37, 0.2),
    (15, "e", 100, 15.0, 1),
    (20, "o", 100, 23.0, 3),
]


def figures(bench: Bench) -> Iterator[Figure]:
    for length, highest, secrets, guesses, seconds in GAMES:
        rules = f'length = {length}\ndigits = "0-{highest}"\nrepeats = true\n'
        limits = "[limits]\nmove_seconds = 60\nmatch_seconds = 3600"
        output_of(bench.tournament("sampled-entropy", rules + limits, secrets))
        standing = bench.winner()
        game = f"{length} x {int(highest, 36) + 1}"
        yield Figure(f"{game}, unsolved games", standing["unsolved"], "", at_most=0)
        yield Figure(f"{game}, mean guesses", standing["mean"], "", at_most=guesses)
        cpu_seconds = standing["cpu_seconds"] / secrets
        yield Figure(f"{game}, CPU time for a game", cpu_seconds, "s", at_most=seconds)

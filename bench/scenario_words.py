"""The greedy strategies on Wordle's lists if they are given, and else on the English ones."""

import json
import random
import string
from collections.abc import Iterator

from measure import Bench, Command, Figure, median_seconds

TOTALS = {  # on Wordle's lists, and on the English ones
    "minimax": (8272, 13522),
    "expected-size": (8059, 13021),
    "entropy": (8020, 12964),
    "most-parts": (7949, 13039),
}
IN_PYTHON = """import math
import bullpen

def guess(position):
    return position.best_guess(bullpen.sum_of(lambda size: size * math.log(size)))
"""


def rules_of(bench: Bench, lists: str) -> str | None:
    """The body of [rules] for the lists that --LISTS-secrets and --LISTS-guesses name."""
    secrets, guesses = (bench.peers.get(f"{lists}-{kind}") for kind in ("secrets", "guesses"))
    if not (secrets and guesses):
        return None
    return (f"words = {json.dumps(str(secrets))}\nmore_guesses = {json.dumps(str(guesses))}\n"
            'answer = "marks"')


def many_words(bench: Bench, length: int) -> str:
    """The rules of 50,000 random words, whose first letters are the most common."""
    chance = random.Random(length)
    words: set[str] = set()
    while len(words) < 50_000:
        words.add("".join(chance.choices(string.ascii_lowercase, range(30, 4, -1), k=length)))
    (bench.scratch / f"many-{length}.txt").write_text("\n".join(sorted(words)))
    return f'words = "many-{length}.txt"\nanswer = "marks"'


def class_of(bench: Bench, rules: str) -> Command:
    """Each entry has an option of its own, so each plays its own match."""
    config = bench.scratch / "class.toml"
    config.write_text(f"[rules]\n{rules}\n" + "".join(
        f'[[strategy]]\nuse = "entropy"\nname = "{number}"\noptions = {{ number = {number} }}\n'
        for number in range(bench.class_size)))
    return [bench.program, "run", config, "--fresh", "--jobs", "1", "--out", bench.scratch / "out"]


def figures(bench: Bench) -> Iterator[Figure]:
    wordle = rules_of(bench, "wordle")
    rules = wordle or 'words = "english-common"\nmore_guesses = "english"\nlength = 5\n' \
        'answer = "marks"'
    column = 0 if wordle else 1
    for name, totals in TOTALS.items():
        seconds, megabytes = bench.seconds_and_megabytes(bench.tournament(name, rules), runs=7)
        bench.expect_total(totals[column])
        yield Figure(name, seconds, "s", at_most=0.3)
        yield Figure(f"{name}, memory", megabytes, "MB", at_most=100)
    (bench.scratch / "mine.py").write_text(IN_PYTHON)
    (seconds,) = median_seconds(bench.tournament("mine.py", rules), runs=5)
    bench.expect_total(TOTALS["entropy"][column])
    yield Figure("entropy in Python", seconds, "s", at_most=1)
    one, = median_seconds(bench.tournament("entropy", rules), runs=7)
    whole, = median_seconds(class_of(bench, rules), runs=1)
    yield Figure(f"{bench.class_size} entries, over one", whole / one, "x", None, bench.class_size)
    for length in (5, 8):
        command = bench.tournament("entropy", many_words(bench, length))
        seconds, megabytes = bench.seconds_and_megabytes(command, runs=1)
        yield Figure(f"entropy on 50,000 words of {length}", seconds, "s")
        yield Figure("  its unsolved games", bench.winner()["unsolved"], "", at_most=0)
        yield Figure("  its memory", megabytes, "MB")

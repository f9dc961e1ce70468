"""Console programs and position servers, on all classic secrets."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Figure, median_seconds, wall_seconds

PROGRAMS = Path(__file__).resolve().parent / "programs"
SIEVE_TOTAL = 28024
CONSOLE_PROGRAMS = {PROGRAMS / "knuth.cpp": 27139, PROGRAMS / "sieve.py": SIEVE_TOTAL}
SECRETS = 5040
# A process for each game computes the first guess every time, so all the secrets would take long.
SAMPLE_PLAYED_APART = 100
ENOUGH_TIME = "[limits]\nmatch_seconds = 10000\n"


def starters(bench: Bench) -> dict[Path, int]:
    """Makes the starters that are position servers, and returns each with its total."""
    files = [bench.scratch / f"starter.{end}" for end in ("java", "js", "rs", "go", "pas")]
    for file in files:
        subprocess.run([bench.program, "new", file], check=True, capture_output=True)
    return dict.fromkeys(files, SIEVE_TOTAL)


def copying(bench: Bench, file: Path, at_least: float) -> Iterator[Figure]:
    copied = bench.tournament(str(file), ENOUGH_TIME)
    wall_seconds(copied)  # builds it
    [seconds] = median_seconds(copied, runs=3)
    bench.expect_total(CONSOLE_PROGRAMS[file])
    sample = bench.tournament(str(file), ENOUGH_TIME, secrets=SAMPLE_PLAYED_APART)
    apart = wall_seconds([*sample, "--console", "copy=false"]) * SECRETS / SAMPLE_PLAYED_APART
    yield Figure(f"{file.name}, copied", seconds, "s")
    yield Figure(f"{file.name}, estimate without copying", apart, "s")
    yield Figure(f"{file.name}, ratio", apart / seconds, "x", at_least=at_least)


def figures(bench: Bench) -> Iterator[Figure]:
    for file, total in starters(bench).items():
        command = bench.tournament(str(file))
        wall_seconds(command)  # builds it
        [seconds] = median_seconds(command, runs=3)
        bench.expect_total(total)
        yield Figure(file.name, seconds, "s", at_most=10)
    yield from copying(bench, PROGRAMS / "knuth.cpp", at_least=50)
    yield from copying(bench, PROGRAMS / "sieve.py", at_least=10)

"""Compares this release with an earlier one, and exits with 1 if a ratio misses its target."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import CLASS_SIZE, Bench, Figure, exit_with, median_seconds
from scenario_class import expect_grades, grade_command
from scenario_greedy import LOGIK, STRATEGIES
from scenario_programs import (
    CONSOLE_PROGRAMS,
    ENOUGH_TIME,
    PROGRAMS,
    SAMPLE_PLAYED_APART,
    SIEVE_TOTAL,
    starters,
)
from scenario_solve import expect_optimum, mastermind, solve

ROOT = Path(__file__).resolve().parent.parent

# The targets in this file are for a comparison with release 4cd8c4f.
# A name, the rules, the least total, and the number of runs.
PROOFS = [
    ("classic", "", 26274, 5),
    ("MM(4, 9)", mastermind(4, 9), 34666, 3),
]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/compare", description=__doc__)
    parser.add_argument("earlier", type=Path, help="the folder of the earlier release's source")
    parser.add_argument(
        "--only", choices=COMPARISONS, action="append", help="run this comparison; may be repeated"
    )
    return parser.parse_args()


def compared(name: str, seconds: list[float], unit: str, at_most: float) -> Iterator[Figure]:
    this, earlier = (value * (1000 if unit == "ms" else 1) for value in seconds)
    yield Figure(f"{name}, this release", this, unit)
    yield Figure(f"{name}, the earlier release", earlier, unit)
    yield Figure(f"{name}, ratio", this / earlier, "x", at_most=at_most)


def greedy(benches: list[Bench]) -> Iterator[Figure]:
    for strategy in STRATEGIES:
        seconds = median_seconds(*(bench.tournament(strategy.name) for bench in benches), runs=21)
        for bench in benches:
            bench.expect_total(strategy.classic_total)
        yield from compared(f"classic {strategy.name}", seconds, "ms", at_most=0.7)
    for strategy in STRATEGIES:
        commands = [bench.tournament(strategy.name, LOGIK) for bench in benches]
        seconds = median_seconds(*commands, runs=7)
        for bench in benches:
            bench.expect_total(strategy.logik_total or benches[-1].winner()["total"])
        yield from compared(f"Logik {strategy.name}", seconds, "ms", at_most=1.05)


def proofs(benches: list[Bench]) -> Iterator[Figure]:
    for name, rules, total, runs in PROOFS:
        seconds = median_seconds(*(solve(bench, rules, jobs=1) for bench in benches), runs=runs)
        for bench in benches:
            expect_optimum(bench, name, total)
        yield from compared(f"solve {name}", seconds, "s", at_most=1.05)


def programs(benches: list[Bench]) -> Iterator[Figure]:
    for file, total in (starters(benches[0]) | CONSOLE_PROGRAMS).items():
        commands = [bench.tournament(str(file), ENOUGH_TIME) for bench in benches]
        median_seconds(*commands, runs=1)  # builds it
        seconds = median_seconds(*commands, runs=3)
        for bench in benches:
            bench.expect_total(total)
        yield from compared(file.name, seconds, "s", at_most=1.2)
    for file in CONSOLE_PROGRAMS:
        commands = [
            [*bench.tournament(str(file), secrets=SAMPLE_PLAYED_APART), "--console", "copy=false"]
            for bench in benches
        ]
        seconds = median_seconds(*commands, runs=1)
        benches[0].expect_total(benches[-1].winner()["total"])
        yield from compared(f"{file.name} without copying", seconds, "s", at_most=1.2)


def loop(benches: list[Bench]) -> Iterator[Figure]:
    file = str(PROGRAMS / "own_sieve.py")
    seconds = median_seconds(*(bench.tournament(file) for bench in benches), runs=1)
    for bench in benches:
        bench.expect_total(SIEVE_TOTAL)
    yield from compared("a loop that is slow to replay", seconds, "s", at_most=1.2)


def grading(benches: list[Bench]) -> Iterator[Figure]:
    seconds = median_seconds(*(grade_command(bench) for bench in benches), runs=1)
    for bench in benches:
        expect_grades(bench, compiled=CLASS_SIZE)
    yield from compared(f"grading {CLASS_SIZE} submissions", seconds, "s", at_most=1.2)


COMPARISONS = {each.__name__: each for each in (greedy, proofs, programs, loop, grading)}


def figures(sources: list[Path], names: list[str], scratch: Path) -> Iterator[Figure]:
    benches = []
    for source, folder in zip(sources, (scratch / "this", scratch / "earlier")):
        folder.mkdir()
        benches.append(Bench(source / "build", folder, {}, CLASS_SIZE))
    for name in names:
        yield from COMPARISONS[name](benches)


def main() -> int:
    arguments = parse_arguments()
    earlier = arguments.earlier.resolve()
    for source in (ROOT, earlier):
        if not (source / "build" / "bin" / "bullpen").is_file():
            raise SystemExit(f"bench: {source} is not built; run ./dev run in that folder first")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for figure in figures([ROOT, earlier], arguments.only or [*COMPARISONS], Path(scratch)):
            print(figure, flush=True)
            missed |= figure.missed()
    return int(missed)


if __name__ == "__main__":
    exit_with(main)

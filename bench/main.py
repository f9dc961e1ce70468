"""Builds Bullpen, runs the benchmarks, and exits with 1 if a figure misses its target."""

import argparse
import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import CLASS_SIZE, Bench, exit_with

HERE = Path(__file__).resolve().parent
SCENARIOS = sorted(path.stem.removeprefix("scenario_") for path in HERE.glob("scenario_*.py"))
PEERS = {
    "mmstrat": "a peer to compare: its program",
    "mikemag": "a peer on Logik: a folder with its JSON files, and its CPU solver built for 5 pins "
    "of 8 colours as Knuth, ExpectedSize, Entropy and MostParts",
    "selby": "a peer on word games: the program of alex1770/wordle",
    "wordle-secrets": "a list: Wordle's 2,315 secrets",
    "wordle-guesses": "a list: Wordle's 12,972 guesses",
    "sample-secrets": "a list of a few hundred secrets, for a whole proof beside the peer",
    "sample-guesses": "the guesses that go with it",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--only", action="append", choices=SCENARIOS, help="may be repeated")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build", metavar="DIR")
    parser.add_argument(
        "--class-size", type=int, default=CLASS_SIZE, metavar="N", help="how many entries to use"
    )
    for peer, meaning in PEERS.items():
        parser.add_argument(f"--{peer}", type=Path, metavar="PATH", help=meaning)
    return parser.parse_args()


def build(folder: Path) -> None:
    options = ["-DCMAKE_BUILD_TYPE=Release", "-DBULLPEN_BENCH=ON", "-DBULLPEN_SANITIZE=OFF"]
    for arguments in (
        ["-S", str(HERE.parent), "-B", str(folder), "-DBULLPEN_TESTS=OFF", *options],
        ["--build", str(folder), "--parallel", str(os.cpu_count() or 1)],
    ):
        subprocess.run(["cmake", *arguments], check=True, stdout=sys.stderr)


def main() -> int:
    arguments = parse_arguments()
    given = {peer: getattr(arguments, peer.replace("-", "_")) for peer in PEERS}
    peers = {peer: path.resolve() for peer, path in given.items() if path}
    build(arguments.build)
    missed = False
    for name in arguments.only or SCENARIOS:
        scenario = importlib.import_module(f"scenario_{name}")
        print(f"\n{name}: {scenario.__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(arguments.build.resolve(), Path(scratch), peers, arguments.class_size)
            for figure in scenario.figures(bench):
                print(f"  {figure}", flush=True)
                missed |= figure.missed()
    return int(missed)


if __name__ == "__main__":
    exit_with(main)

"""Times commands, and compares the figures with their targets."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]

CLASS_SIZE = 300


def output_of(command: Command) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


def wall_seconds(command: Command) -> float:
    start = time.perf_counter()
    output_of(command)
    return time.perf_counter() - start


def median_seconds(
    *commands: Command, runs: int, measure: Callable[[Command], float] = wall_seconds
) -> list[float]:
    """Each command's median time. The commands alternate, so a busy machine slows them all."""
    turns = [[measure(command) for command in commands] for _ in range(runs)]
    return [statistics.median(seconds) for seconds in zip(*turns)]


def exit_with(main: Callable[[], int]) -> None:
    """Runs `main`, and reports a command that fails without a traceback."""
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        output = (error.stdout or b"")[-2000:] + (error.stderr or b"")
        sys.exit(f"bench: {error}\n{output.decode(errors='replace')}")
    except OSError as error:
        sys.exit(f"bench: {error}")


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    def missed(self) -> bool:
        return (self.at_least is not None and self.value < self.at_least) or (
            self.at_most is not None and self.value > self.at_most
        )

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        notes = [f"{words} {bound:g}" for words, bound in bounds.items() if bound is not None]
        notes += ["MISSED"] if self.missed() else []
        return f"{self.name:<54}{self.value:>10.3f} {self.unit:<3} {', '.join(notes)}".rstrip()


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path
    peers: dict[str, Path]
    class_size: int

    @property
    def program(self) -> Path:
        return self.build / "bin" / "bullpen"

    def tournament(self, strategy: str, rules: str = "", secrets: int | None = None) -> Command:
        """The command that plays one strategy with --fresh. `rules` is the body of [rules]."""
        sample = f"secrets = {secrets}\nrounds = 1\n" if secrets else ""
        config = self.scratch / f"{len(list(self.scratch.glob('*.toml')))}.toml"
        config.write_text(f'{sample}[rules]\n{rules}\n[[strategy]]\nuse = "{strategy}"\n')
        out = self.scratch / "out"
        return [self.program, "run", config, "--fresh", "--jobs", "1", "--out", out]

    def winner(self) -> Any:
        """The first of the last tournament's standings, as results.json has it."""
        return json.loads((self.scratch / "out" / "results.json").read_text())["standings"][0]

    def expect_total(self, total: int) -> None:
        """Stops unless the last tournament took this many guesses, so wrong play isn't timed."""
        found = self.winner().get("total")
        if found != total:
            raise SystemExit(f"bench: the games took {found} guesses, not {total}")

    def megabytes(self, command: Command) -> float:
        """The peak resident memory of the command's largest process."""
        return self.seconds_and_megabytes(command, runs=1)[1]

    def seconds_and_megabytes(
        self, command: Command, runs: int, status: int = 0
    ) -> tuple[float, float]:
        """The median time and the highest peak of memory. `status` is an exit status to allow."""
        report = self.scratch / "memory"
        seconds, kibibytes = [], []
        for _ in range(runs):
            start = time.perf_counter()
            result = subprocess.run(["time", "-qf%M", "-o", report, *command], capture_output=True)
            seconds.append(time.perf_counter() - start)
            if result.returncode != status:
                result.check_returncode()
            kibibytes.append(int(report.read_text()))
        return statistics.median(seconds), max(kibibytes) * 1024 / 1e6

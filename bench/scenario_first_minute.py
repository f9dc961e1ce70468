"""From an empty folder to a checked strategy, with an installed copy and a cold cache."""

import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Figure

LANGUAGES = {"cpp": "mine.cpp", "c": "mine.c", "python": "mine.py"}
SIEVE_MEAN = "5.56"


def seconds(script: str, home: Path, prefix: Path) -> float:
    environment = os.environ | {
        "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}",
        "BULLPEN_CACHE": str(home / "cache"),
    }
    start = time.perf_counter()
    done = subprocess.run(
        ["sh", "-c", script], cwd=home / "work", env=environment, check=True, capture_output=True
    )
    elapsed = time.perf_counter() - start
    if SIEVE_MEAN not in done.stdout.decode():
        raise SystemExit(f"bench: {script} didn't show the sieve's mean")
    return elapsed


def built(home: Path) -> set[tuple[Path, int]]:
    """The cache's files, each with its inode, which is new if the file was written again."""
    files = (path for path in (home / "cache").rglob("*") if path.is_file())
    return {(path, path.stat().st_ino) for path in files}


def figures(bench: Bench) -> Iterator[Figure]:
    prefix = bench.scratch / "installed"
    subprocess.run(
        ["cmake", "--install", bench.build, "--prefix", prefix], check=True, capture_output=True
    )
    for language, file in LANGUAGES.items():
        home = bench.scratch / language
        (home / "work").mkdir(parents=True)
        check = f"bullpen check {file}"
        first = seconds(f"bullpen new mine --lang {language} && {check}", home, prefix)
        yield Figure(f"{language}: new and check", first, "s", at_most=5)
        before = built(home)
        yield Figure(f"{language}: a second check", seconds(check, home, prefix), "s")
        yield Figure(f"{language}: files it compiled", len(built(home) - before), "", at_most=0)

"""Proofs and a review on the word lists that are given, against Selby's solver if it is given."""

import os
from collections.abc import Iterator

from measure import Bench, Command, Figure, median_seconds
from scenario_solve import expect_optimum, last_tree, mastermind, solve
from scenario_words import rules_of

HINTS = '\nhard_mode = "hints"'


def against_selby(bench: Bench, name: str, own: Command, lists: str, flags: list[str],
                  at_least: float) -> Iterator[Figure]:
    (ours,) = median_seconds(own, runs=5)
    yield Figure(f"{name}, total {last_tree(bench)['total']}", ours, "s")
    if "selby" in bench.peers:
        files = [f"-h{bench.peers[lists + '-secrets']}", f"-a{bench.peers[lists + '-guesses']}"]
        (theirs,) = median_seconds([bench.peers["selby"], *files, *flags], runs=1)
        yield Figure(f"{name}, Selby's time over ours", theirs / ours, "x", at_least)


def tree_within(bench: Bench, rules: str, flags: list[str], seconds: int, total: int) -> Figure:
    command = [*solve(bench, rules, jobs=2), *flags, "--seconds", str(seconds)]
    bench.seconds_and_megabytes(command, runs=1, status=1)
    return Figure(f"the best tree after {seconds} s", last_tree(bench)["total"], "", at_most=total)


def on_wordle(bench: Bench, rules: str) -> Iterator[Figure]:
    own = [*solve(bench, rules, jobs=1), "--opening", "salet"]
    yield from against_selby(bench, "Wordle after salet", own, "wordle", ["-wsalet"], 1)
    expect_optimum(bench, "Wordle after salet", 7920)
    yield tree_within(bench, rules, [], 5, 7920)
    yield tree_within(bench, rules + HINTS, ["--max-guesses", "6"], 5, 8122)

    config = bench.scratch / "review.toml"
    config.write_text(f"[rules]\n{rules}\n")
    review: Command = ["env", f"BULLPEN_CACHE={bench.scratch / 'cache'}", bench.program, "review",
                       "entropy", "--config", config, "--seconds", "10", "--jobs", "2"]
    yield Figure("a first review of entropy", median_seconds(review, runs=1)[0], "s", at_most=10)

    whole = [*solve(bench, rules, jobs=2), "--seconds", "3600"]
    seconds, megabytes = bench.seconds_and_megabytes(whole, runs=1)
    expect_optimum(bench, "Wordle", 7920)
    yield Figure("all of Wordle, with two jobs", seconds, "s", at_most=600)
    yield Figure("all of Wordle, memory", megabytes, "MB", at_most=2000)


def two_jobs_against_one(bench: Bench, name: str, rules: str, runs: int) -> Iterator[Figure]:
    if len(os.sched_getaffinity(0)) >= 2:
        one, two = median_seconds(solve(bench, rules, 1), solve(bench, rules, 2), runs=runs)
        yield Figure(f"{name}, two jobs against one", one / two, "x", at_least=1.8)


def figures(bench: Bench) -> Iterator[Figure]:
    if sample := rules_of(bench, "sample"):
        yield from against_selby(bench, "sample", solve(bench, sample, 1), "sample", [], 30)
        with_hints = solve(bench, sample + HINTS, 1)
        yield from against_selby(bench, "sample with hints", with_hints, "sample", ["-H"], 30)
        yield from two_jobs_against_one(bench, "sample", sample, runs=5)
    yield from two_jobs_against_one(bench, "MM(4, 9)", mastermind(4, 9), runs=1)
    if wordle := rules_of(bench, "wordle"):
        yield from on_wordle(bench, wordle)

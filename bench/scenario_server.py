"""The class server on two cores: one run when it is idle, a whole class at once, and a course."""

import asyncio
import csv
import json
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from measure import Bench, Figure, median_seconds
from scenario_class import grade_command, submission

READY = Path(__file__).resolve().parents[1] / "configs" / "assignment"
PAGE = ["", "page.css", "libraries.js", "chart.js", "page.js", "api/session", "api/course",
        "api/assignment"]
LONGEST_SECONDS = 1800
WEEKS = ["week3", "week6", "week9"]
COURSE_SIZE = 1000
LARGEST_SIZE = 3000


@dataclass
class Server:
    process: subprocess.Popen[str]
    port: int
    tokens: list[str]
    teacher: str
    assignments: list[str]
    request_seconds: list[float] = field(default_factory=list)
    failures: int = 0


@contextmanager
def serving(bench: Bench, config: Path, name: str, size: int) -> Iterator[Server]:
    """Starts a server on loopback, with an empty cache."""
    roster, out = bench.scratch / "roster.csv", bench.scratch / name
    roster.write_text("student\n" + "".join(f"student{n}\n" for n in range(size)))
    command: list[str | Path] = ["env", f"BULLPEN_CACHE={out}-cache", bench.program, "serve"]
    command += [config, "--roster", roster, "--out", out, "--port", "0", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
            if not port:
                raise SystemExit("bench: the server didn't start")
            with (out / "links.csv").open() as links:
                tokens = [row["token"] for row in csv.DictReader(links)]
            teacher = (out / "teacher-link.txt").read_text().strip().partition("#token=")[2]
            assignments = WEEKS if config.name == "course.toml" else [""]
            yield Server(process, int(port[1]), tokens, teacher, assignments)
        finally:
            process.terminate()


class Student:
    """Asks as the page does, at the page's pace. Each request has a connection of its own."""

    def __init__(self, server: Server, number: int) -> None:
        self.server, self.token = server, server.tokens[number]
        self.assignment = server.assignments[number % len(server.assignments)]

    async def request(self, path: str, upload: bytes = b"") -> bytes:
        path += f"{'&' if '?' in path else '?'}assignment={self.assignment}"
        head = f"{'POST' if upload else 'GET'} /{path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n"
        head += f"Authorization: Bearer {self.token}\r\nContent-Length: {len(upload)}\r\n"
        head += "Content-Type: multipart/form-data; boundary=BOUNDARY\r\n" if upload else ""
        start = time.perf_counter()
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
            writer.write(head.encode() + b"\r\n" + upload)
            reply = await reader.read()
            writer.close()
        except OSError:
            reply = b""
        self.server.request_seconds.append(time.perf_counter() - start)
        self.server.failures += not reply.startswith(b"HTTP/1.1 20")
        return reply.partition(b"\r\n\r\n")[2]

    async def submit(self, name: str, code: str) -> Any:
        part = f'--BOUNDARY\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n'
        upload = f"{part}\r\n{code}\r\n--BOUNDARY--\r\n".encode()
        return json.loads(await self.request("api/submissions", upload))["id"]

    async def run(self, name: str, code: str) -> Any:
        """Presses Run, and waits for the score."""
        number = await self.submit(name, code)
        while True:
            result = json.loads(await self.request(f"api/submissions/{number}"))
            if result["status"] == "done":
                return result
            await asyncio.sleep(2 if result["students_ahead"] > 2 else 0.2)

    async def watch(self, delay: float) -> None:
        await asyncio.sleep(delay)
        for path in PAGE:
            await self.request(path)
        while True:
            await self.request("api/leaderboard")
            await asyncio.sleep(3)


async def median_run_seconds(server: Server, starter: Path) -> float:
    """Each run has a new comment, so that nothing is reused."""
    seconds = []
    for run in range(9):
        code = starter.read_text() + f"{'#' if starter.suffix == '.py' else '//'} {run}\n"
        start = time.perf_counter()
        result = await Student(server, 0).run("mine" + starter.suffix, code)
        seconds.append(time.perf_counter() - start)
        if result["score"] != 20:
            raise SystemExit(f"bench: {starter.name} scored {result['score']}, not 20")
    return statistics.median(seconds)


async def whole_class_seconds(server: Server, size: int) -> float:
    """So many students submit evenly over a minute, and everyone watches a leaderboard."""

    async def submit(number: int) -> None:
        await asyncio.sleep(60 * number / size)
        result = await Student(server, number).run(f"student{number}.cpp", submission(number))
        if result["unsolved"] > 0 or result["problem"]:
            raise SystemExit(f"bench: a submission failed: {result['problem']}")

    start = time.perf_counter()
    everyone = len(server.tokens)
    watchers = [asyncio.create_task(Student(server, n).watch(3 * n / everyone))
                for n in range(everyone)]
    await asyncio.wait_for(asyncio.gather(*map(submit, range(size))), LONGEST_SECONDS)
    for watcher in watchers:
        watcher.cancel()
    return time.perf_counter() - start


async def class_page_kilobytes(server: Server) -> float:
    """Every student hands in the same file, which is played only once."""
    code = (READY / "starter.py").read_text()
    await Student(server, 0).run("mine.py", code)
    for number in range(1, len(server.tokens)):
        await Student(server, number).submit("mine.py", code)
    teacher = Student(server, 0)
    teacher.token = server.teacher
    reply = await teacher.request("api/class?sort=name&count=200&grading=no")
    if json.loads(reply)["counts"]["submitted"] != len(server.tokens):
        raise SystemExit("bench: the Class page doesn't count every student")
    return len(reply) / 1000


def write_course(assignment: Path) -> Path:
    """Each assignment is a copy of this one."""
    for week in WEEKS:
        shutil.copy(assignment, assignment.with_stem(week))
    course = assignment.with_stem("course")
    course.write_text("[assignments]\n" + "".join(f'{week} = "{week}.toml"\n' for week in WEEKS))
    return course


def peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def busy_figures(server: Server, size: int, graded: float, label: str) -> Iterator[Figure]:
    served = asyncio.run(whole_class_seconds(server, size))
    yield Figure(label + "the same files, until the queue is empty", served, "s")
    yield Figure(label + "that time over grade's", served / graded, "x", at_most=1.3)
    requests = server.request_seconds
    yield Figure(label + f"failed requests, of {len(requests)}", server.failures, "", at_most=0)
    slow = 1000 * statistics.quantiles(requests, n=20)[-1]
    yield Figure(label + "95% of the requests take under", slow, "ms", at_most=200)
    yield Figure(label + "the server's own peak memory", peak_megabytes(server), "MB", at_most=300)


def figures(bench: Bench) -> Iterator[Figure]:
    with serving(bench, READY / "assignment.toml", "idle", bench.class_size) as server:
        for language, starter, target in ("Python", "starter.py", 1), ("C++", "starter.cpp", 3):
            run = asyncio.wait_for(median_run_seconds(server, READY / starter), LONGEST_SECONDS)
            name = f"from Run to the score, {language} starter"
            yield Figure(name, asyncio.run(run), "s", at_most=target)

    (graded,) = median_seconds(grade_command(bench), runs=1)
    shutil.rmtree(bench.scratch / "cache")
    yield Figure(f"grade, {bench.class_size} submissions, with a cold cache", graded, "s")
    assignment = bench.scratch / "assignment.toml"
    with serving(bench, assignment, "busy", bench.class_size) as server:
        yield from busy_figures(server, bench.class_size, graded, "")
    with serving(bench, write_course(assignment), "course", COURSE_SIZE) as server:
        label = f"{len(WEEKS)} assignments, {COURSE_SIZE} students: "
        yield from busy_figures(server, bench.class_size, graded, label)
    with serving(bench, READY / "assignment.toml", "largest", LARGEST_SIZE) as server:
        size = asyncio.run(asyncio.wait_for(class_page_kilobytes(server), LONGEST_SECONDS))
        yield Figure(f"the Class page's reply, {LARGEST_SIZE} students", size, "kB", at_most=200)

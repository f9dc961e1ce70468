"""Runs the real `bullpen serve` on loopback, and talks to it as a script would."""

import csv
import http.client
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BULLPEN_BUILD"]).resolve()
ENVIRONMENT = os.environ | {"BULLPEN_CACHE": str(BUILD / "tests/cache")}

# This game has 24 secrets. SIEVE needs 74 guesses for them.
SMALL_GAME = 'title = "Lab"\nrules = { length = 3, digits = "1-4" }\n'
RUBRIC = """
[[criterion]]
name = "Solves"
metric = "unsolved"
full = 0
points = 30

[[criterion]]
name = "Unseen variant"
hidden = true
rules = { length = 2, digits = "5-9" }
metric = "unsolved"
full = 0
points = 70
"""
DEADLINE = "[assignment]\ndeadline = 2020-03-01T12:00:00Z\nlate_penalty = 0.1\n"
NOON = 1583064000  # That is the deadline, in seconds since 1970.
ROSTER = "student\nAda Quill\nBo Yarrow\nÇelik 李\n"
SIEVE = "def guess(position):\n    return position.candidates()[0]\n"
LAST_FIRST = "def guess(position):\n    return position.candidates()[-1]\n"
RAISES = "def guess(position):\n    raise ValueError('no idea')\n"
ENDLESS = "def guess(position):\n    while True:\n        pass\n"


def assignment_config(title, *keys):
    """The keys are those of [assignment]."""
    lines = "".join(f"assignment.{key}\n" for key in keys)
    return SMALL_GAME.replace("Lab", title) + lines + RUBRIC


def routes():
    """Reads them from the source, so that a new route is tried without a change here."""
    text = "".join(file.read_text() for file in SOURCE.glob("engine/server/routes/*_routes.cpp"))
    found = re.findall(r'\{"([A-Z]+)",\s+"(/[^"]*)",\s+Access::(\w+)', text)
    assert len(found) == text.count("Access::") > 20
    return found


def multipart(files):
    boundary = "boundary7MA4YWxkTrZu0gW"
    body = b""
    for name, content in files.items():
        body += f'--{boundary}\r\nContent-Disposition: form-data; name="file"; '.encode()
        body += f'filename="{name}"\r\n\r\n'.encode()
        body += (content if isinstance(content, bytes) else content.encode()) + b"\r\n"
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    return body + f"--{boundary}--\r\n".encode(), headers


def wait_for(find, seconds=200):
    """Returns the first result of `find` that counts as true."""
    end = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.02)
    return found


class Reply:
    def __init__(self, response):
        self.status = response.status
        self.headers = response.headers
        self.body = response.read()

    @property
    def json(self):
        return json.loads(self.body)


class ServedClass:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "out"
        self.process = None
        self.port = 0
        self.served = ["a.toml", "--roster", "roster.csv"]

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def bullpen(self, *arguments):
        command = [BUILD / "bin/bullpen", *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=ENVIRONMENT, capture_output=True, text=True
        )

    def write_course(self, **configs):
        """From now on it serves a course that has these assignments."""
        for name, text in configs.items():
            self.write(f"{name}/assignment.toml", text)
        lines = "".join(f'{name} = "{name}/assignment.toml"\n' for name in configs)
        self.write("course.toml", f'title = "Algorithms"\n[assignments]\n{lines}')
        self.served[0] = "course.toml"

    def start(self, config=None, roster=None, flags=(), wrapper=()):
        """Stops it first if it is running. What isn't given stays as it was."""
        self.stop()
        for name, text in {"a.toml": config, "roster.csv": roster}.items():
            if text is not None:
                self.write(name, text)
        command = [*wrapper, BUILD / "bin/bullpen", "serve", *self.served]
        with open(self.folder / "errors", "w") as errors:
            self.process = subprocess.Popen(
                [*command, "--out", "out", "--port", "0", *flags],
                cwd=self.folder, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=errors, text=True,
            )
        printed = "".join(self.process.stdout.readline() for _ in range(4))
        if not printed:
            process, self.process = self.process, None
            process.communicate()
            raise AssertionError(self.errors())
        self.port = int(re.search(r"at http://\S+:(\d+)/", printed)[1])
        self.teacher_link, self.teacher = re.search(r"(\S+#token=(\w+))", printed).groups()
        return self

    def stop(self, kill=False):
        if self.process:
            process, self.process = self.process, None
            process.kill() if kill else process.terminate()
            process.stdout.close()
            assert process.wait() == (-9 if kill else 0), self.errors()

    def errors(self):
        return (self.folder / "errors").read_text()

    def links(self):
        with open(self.out / "links.csv", encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def tokens(self):
        return [row["token"] for row in self.links().values()]

    def join_token(self):
        return (self.out / "join-link.txt").read_text().strip().split("#token=")[1]

    def request(self, method, path, token=None, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=100)
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            body = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, body, headers)
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def call(self, method, route, token, body=None):
        """Returns the JSON of a request that must succeed."""
        reply = self.request(method, "/api/" + route, token, body)
        assert reply.status < 300, (reply.status, reply.body)
        return reply.json

    def get(self, route, token):
        return self.call("GET", route, token)

    def upload(self, route, token, files):
        return self.request("POST", "/api/" + route, token, *multipart(files))

    def post_files(self, token, files, assignment=""):
        return self.upload(f"submissions?assignment={assignment}", token, files)

    def submit(self, token, code, name="mine.py", assignment=""):
        reply = self.post_files(token, {name: code}, assignment)
        assert reply.status == 201, (reply.status, reply.body)
        return reply.json["id"]

    def change_roster(self, text):
        """Returns the proposal that it confirmed."""
        proposal = self.upload("roster", self.teacher, {"new.csv": text}).json["proposal"]
        self.call("PUT", "roster", self.teacher, {"id": proposal["id"]})
        return proposal

    def result(self, token, submission):
        def if_done():
            found = self.get(f"submissions/{submission}", token)
            return found["status"] == "done" and found

        return wait_for(if_done)

    def play(self, token, code, name="mine.py", assignment=""):
        return self.result(token, self.submit(token, code, name, assignment))

    def run_grading(self, assignment=""):
        def state():
            return self.get(f"class?assignment={assignment}", self.teacher)["grading"]

        self.call("POST", f"grading?assignment={assignment}", self.teacher)
        wait_for(lambda: not state()["is_running"])
        assert state()["failure"] is None, state()["failure"]

    def grade(self, assignment=""):
        """Returns the rows of grades.csv, by student."""
        self.run_grading(assignment)
        rows = self.table(f"grades.csv?assignment={assignment}")
        return {row["student"]: row for row in rows}

    def table(self, name, token=None):
        return list(csv.DictReader(self.download(name, token).decode("utf-8-sig").splitlines()))

    def graded_seed(self, out):
        return json.loads((self.folder / out / "results.json").read_text())["settings"]["seed"]

    def download(self, name, token=None):
        reply = self.request("GET", "/api/downloads/" + name, token or self.teacher)
        assert reply.status == 200, reply.body
        return reply.body


class ServerTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.server = ServedClass(Path(scratch.name))
        self.addCleanup(self.server.stop)

    def start(self, config=SMALL_GAME + RUBRIC, roster=ROSTER, **options):
        """Returns the students' tokens."""
        return self.server.start(config, roster, **options).tokens()

    def set_arrivals(self, times):
        """The clock can't be set, so this changes the times of submissions 1, 2 and so on."""
        self.server.stop()
        with closing(sqlite3.connect(self.server.out / "class.sqlite")) as database, database:
            database.executemany("UPDATE submissions SET received_at = ?2 WHERE id = ?1",
                                 enumerate(times, 1))
        self.server.start()

    def assert_refused(self, reply, status, text=""):
        self.assertEqual(reply.status, status, reply.body)
        self.assertIn(text, reply.json["error"])

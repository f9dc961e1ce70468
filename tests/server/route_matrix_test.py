"""Every route, with every kind of caller. A route that isn't in MATRIX fails the test."""

import unittest

from served_class import SIEVE, ServerTest, assignment_config, multipart, routes

ROSTER = """student,role,group,section
Ada Quill,,red,A
Bo Yarrow,,red,A
Cy Other,,blue,A
Di Away,,,B
Al Helper,assistant,,A
Bea Helper,assistant,,B
Flo Helper,assistant,,
Tom Colleague,teacher,,
Zed Spare,,,B
"""

# The routes are about Ada, or about her submission.
OWNERS = {"Ada Quill", "Bo Yarrow"}
STUDENTS = OWNERS | {"Cy Other", "Di Away"}
TEACHERS = {"Tom Colleague", "the teacher"}
HER_STAFF = TEACHERS | {"Al Helper", "Flo Helper"}
STAFF = HER_STAFF | {"Bea Helper"}
SIGNED_IN = STUDENTS | STAFF
ANYONE = SIGNED_IN | {"a joiner", "a stranger"}

FILE = {"mine.py": SIEVE}
COURSE, ASSIGNMENT = False, True

# For each route: who may use it, whether it is about an assignment, and a body that it accepts.
MATRIX = {
    **{f"GET /{name}": (ANYONE, COURSE, None)
       for name in ("", "icon.svg", "page.css", "page.js", "libraries.js", "chart.js")},
    "GET /api/public/leaderboard": (ANYONE, ASSIGNMENT, None),
    "GET /api/session": (SIGNED_IN, COURSE, None),
    "POST /api/session": (SIGNED_IN, COURSE, None),
    "DELETE /api/session": (SIGNED_IN, COURSE, None),
    "GET /api/course": (SIGNED_IN, COURSE, None),
    "GET /api/assignment": (SIGNED_IN, ASSIGNMENT, None),
    "GET /api/leaderboard": (SIGNED_IN, ASSIGNMENT, None),
    "GET /api/submissions": (STUDENTS, ASSIGNMENT, None),
    "GET /api/submissions/*": (OWNERS | HER_STAFF, ASSIGNMENT, None),
    "GET /api/submissions/*/files": (OWNERS | HER_STAFF, ASSIGNMENT, None),
    "GET /api/class": (STAFF, ASSIGNMENT, None),
    "GET /api/students/*": (HER_STAFF, ASSIGNMENT, None),
    "GET /api/downloads/*": (TEACHERS, ASSIGNMENT, None),
    "GET /api/downloads/gradebook.csv": (TEACHERS, ASSIGNMENT, None),
    "GET /api/downloads/links.csv": (TEACHERS, COURSE, None),
    "PUT /api/students/*/extension": (HER_STAFF, ASSIGNMENT, {"deadline": None}),
    "PUT /api/students/*/adjustment": (HER_STAFF, ASSIGNMENT, {"comment": "Ada's comment"}),
    "PUT /api/students/*/choice": (HER_STAFF, ASSIGNMENT, {"id": None}),
    "POST /api/students/*/correction": (HER_STAFF, ASSIGNMENT, FILE),
    "DELETE /api/students/*/correction": (HER_STAFF, ASSIGNMENT, None),
    "GET /api/downloads/adjustments.csv": (STAFF, ASSIGNMENT, None),
    "GET /api/downloads/decisions.csv": (STAFF, ASSIGNMENT, None),
    "POST /api/submissions": (STUDENTS, ASSIGNMENT, FILE),
    "PUT /api/choice": (OWNERS, ASSIGNMENT, {"id": 1}),
    "POST /api/submissions/*/cancel": (OWNERS, ASSIGNMENT, None),
    "PUT /api/release": (TEACHERS, ASSIGNMENT, {"names": False}),
    "POST /api/students/*/link": (TEACHERS, COURSE, None),
    "GET /api/roster": (TEACHERS, COURSE, None),
    "POST /api/roster": (TEACHERS, COURSE, {"new.csv": ROSTER}),
    "PUT /api/roster": (TEACHERS, COURSE, {"id": "an old proposal"}),
    "DELETE /api/roster": (TEACHERS, COURSE, None),
    "GET /api/join": ({"a joiner"}, COURSE, None),
    "POST /api/join": ({"a joiner"}, COURSE, {"name": "Newcomer"}),
    "PUT /api/players/*": (TEACHERS, COURSE, {"name": "Renamed"}),
    "DELETE /api/players/*": (TEACHERS, COURSE, None),
    "GET /api/joining": (TEACHERS, COURSE, None),
    "POST /api/joining": (TEACHERS, COURSE, None),
    "DELETE /api/joining": (TEACHERS, COURSE, None),
    "POST /api/grading": (TEACHERS, ASSIGNMENT, None),
}

# Those who may use these routes get as far as this refusal.
OTHER_ANSWERS = {"POST /api/submissions/*/cancel": 409, "PUT /api/roster": 409,
                 "GET /api/downloads/gradebook.csv": 404}
STARS = {"GET /api/downloads/*": "grades.csv", "POST /api/students/*/link": "9",
         "PUT /api/players/*": "10", "DELETE /api/players/*": "10"}


class RouteMatrix(ServerTest):
    def setUp(self):
        super().setUp()
        open_config = assignment_config("Open", "groups = true", "deadline = 2099-01-01T00:00:00Z")
        self.server.write_course(open=open_config, later=assignment_config("Surprise"))
        self.server.start(roster=ROSTER, flags=["--join", "5"])
        self.tokens = {name: row["token"] for name, row in self.server.links().items()}
        del self.tokens["Zed Spare"]
        self.tokens |= {"the teacher": self.server.teacher, "a joiner": self.server.join_token(),
                        "a stranger": None}
        for name in "open", "later":
            self.server.play(self.tokens["Ada Quill"], SIEVE + "# Ada's code\n", assignment=name)
            self.server.call("PUT", f"release?assignment={name}", self.server.teacher,
                             {"public": True})
        self.server.grade("open")
        self.server.write("later/assignment.toml",
                          assignment_config("Surprise", "opens = 2099-01-01T00:00:00Z"))
        self.server.start(flags=["--join", "5"])

    def send(self, route, caller, query, number="1"):
        method, path = route.split()
        body = MATRIX[route][2]
        is_form = body is not None and "." in next(iter(body))
        path = path.replace("*", STARS.get(route, number)) + query
        return self.server.request(method, path, self.tokens[caller],
                                   *multipart(body) if is_form else [body])

    def assert_tells_only_what_it_may(self, reply, caller):
        secrets = [token for name, token in self.tokens.items()
                   if token and name != caller and caller not in TEACHERS]
        secrets += [] if caller in OWNERS | HER_STAFF else ["Quill", "Ada's code", "Ada's comment"]
        secrets += [] if caller in STAFF else ["Surprise", "Unseen", "Ada's comment"]
        self.assertEqual([each for each in secrets if each.encode() in reply.body], [])

    def test_each_route_admits_exactly_those_who_may_use_it(self):
        self.assertEqual({f"{method} {path}" for method, path, _ in routes()}, set(MATRIX))
        self.assertEqual(set(self.tokens), ANYONE)
        for route, (allowed, is_about_assignment, _) in MATRIX.items():
            for caller in sorted(ANYONE):
                with self.subTest(route=route, caller=caller):
                    if is_about_assignment and caller not in STAFF:
                        self.assert_is_like_no_assignment(route, caller)
                    reply = self.send(route, caller, "?assignment=open")
                    self.assert_tells_only_what_it_may(reply, caller)
                    if caller not in allowed:
                        self.assertIn(reply.status, (401, 403, 404))
                    elif route in OTHER_ANSWERS:
                        self.assertEqual(reply.status, OTHER_ANSWERS[route], reply.body)
                    else:
                        self.assertLess(reply.status, 300, reply.body)

    def assert_is_like_no_assignment(self, route, caller):
        """Submission 2 is Ada's, from a time when the assignment was open."""
        unopened, unknown = (self.send(route, caller, f"?assignment={name}", "2")
                             for name in ("later", "never"))
        self.assertIn(unopened.status, (401, 403, 404))
        self.assertEqual((unopened.status, unopened.body), (unknown.status, unknown.body))
        self.assertGreaterEqual(self.send(route, caller, "", "2").status, 400)


if __name__ == "__main__":
    unittest.main()

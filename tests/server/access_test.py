"""Who can reach what."""

import socket
import unittest

from served_class import RUBRIC, SIEVE, SMALL_GAME, ServerTest, multipart, routes


def filled_in(path):
    """Ada is student 1, and hands in submission 1."""
    return path.replace("*", "grades.csv" if "downloads" in path else "1")


class Access(ServerTest):
    def test_every_route_refuses_no_token_and_a_replaced_token(self):
        ada, _, replaced = self.start()
        self.server.play(ada, SIEVE + "# Ada's own work\n")
        self.server.call("PUT", "release", self.server.teacher, {"public": True})
        cookie = self.server.request("POST", "/api/session", replaced).headers["Set-Cookie"]
        self.server.call("POST", "students/3/link", self.server.teacher)
        old_browser = {"Cookie": cookie.split(";")[0],
                       "Origin": f"http://127.0.0.1:{self.server.port}"}
        private = ["own work", "Quill", ada, self.server.teacher]
        for method, pattern, access in routes():
            with self.subTest(method=method, path=pattern):
                path = filled_in(pattern)
                replies = [self.server.request(method, path, token) for token in (None, replaced)]
                replies.append(self.server.request(method, path, headers=old_browser))
                expected = 200 if access == "anyone" else 401
                self.assertEqual([reply.status for reply in replies], [expected] * 3)
                for reply in replies:
                    self.assertIn("default-src 'none'", reply.headers["Content-Security-Policy"])
                    self.assertEqual([each for each in private if each.encode() in reply.body], [])
        self.assertEqual(self.server.get("session", self.server.tokens()[2])["number"], 3)

    def test_a_cookie_works_only_from_the_servers_own_pages(self):
        ada = self.start()[0]
        header = self.server.request("POST", "/api/session", ada).headers["Set-Cookie"]
        self.assertRegex(header, "; HttpOnly; SameSite=Strict$")
        self.assertNotIn(ada, header)
        body, form = multipart({"mine.py": SIEVE})
        own = f"http://127.0.0.1:{self.server.port}"

        def post(headers):
            headers |= form | {"Cookie": header.split(";")[0]}
            return self.server.request("POST", "/api/submissions", None, body, headers).status

        for other in [{}, {"Origin": "null"}, {"Origin": "https://example.org"},
                      {"Origin": own + "0"}, {"Origin": own, "Sec-Fetch-Site": "same-site"}]:
            self.assertEqual(post(other), 403, other)
        self.assertEqual(post({"Origin": own, "X-Bullpen-Caller": "2"}), 401)
        self.assertEqual(post({"Origin": own, "Sec-Fetch-Site": "same-origin"}), 201)

    def test_the_cookies_of_other_sites_sign_nobody_out(self):
        ada = self.start()[0]
        own = self.server.request("POST", "/api/session", ada).headers["Set-Cookie"].split(";")[0]
        for other in ["prefs=a,b", "name=Ada Quill", 'state={"a": [1, 2]}', 'open="quote', "alone",
                      "=nameless", "empty=", "path=C:\\x", "town=K\xf6ln", "a b=c", ""]:
            for cookies in f"{other}; {own}", f"{own}; {other}", f"{other};{own};{other}":
                reply = self.server.request("GET", "/api/session", headers={"Cookie": cookies})
                self.assertEqual((reply.status, reply.json.get("number")), (200, 1), cookies)
        for cookies in f"prefs=a,{own}", f"x{own}":
            reply = self.server.request("GET", "/api/session", headers={"Cookie": cookies})
            self.assertEqual(reply.status, 401, cookies)

    def all_that_a_student_gets(self, token):
        paths = [filled_in(path) for method, path, _ in routes() if method == "GET"]
        return "".join(self.server.request("GET", path, token).body.decode()
                       for path in paths if path.startswith("/api/"))

    def test_hidden_criteria_and_names_stay_hidden_until_they_are_released(self):
        private = 'seed = "a-private-grading-seed"\nsecrets = 9\nassignment.alias_key = "a-key"\n'
        ada, bo, _ = self.start(SMALL_GAME + private + RUBRIC)
        self.server.play(ada, SIEVE)
        self.server.play(bo, SIEVE)
        release = ("PUT", "/api/release", self.server.teacher)
        self.assert_refused(self.server.request(*release, {"feedback": True}), 409, "Grade")
        self.server.grade()
        secrets = ["Unseen", "5-9", "Quill", "Yarrow", "grading-seed", "a-key", "of 100"]

        def revealed():
            text = self.all_that_a_student_gets(ada)
            return [secret for secret in secrets if secret in text]

        self.assertEqual(revealed(), [])
        self.server.request(*release, {"feedback": True})
        self.assertEqual(revealed(), ["Unseen", "5-9", "Quill", "of 100"])
        self.assert_refused(self.server.post_files(ada, {"a.py": SIEVE}), 403, "released")
        self.assert_refused(self.server.request("PUT", "/api/choice", ada, {"id": 1}), 403)
        self.server.request(*release, {"feedback": False, "names": True})
        self.assertEqual(revealed(), ["Quill", "Yarrow"])

    def test_students_play_another_sample_than_the_one_that_is_graded(self):
        for seed in "", 'seed = "a-private-grading-seed"\n':
            ada = self.start("secrets = 1\n" + seed + RUBRIC)[0]
            secret = self.server.play(ada, SIEVE)["example_games"][0]["secret"]
            memorised = f"def guess(position):\n    return '{secret}'\n"
            self.assertEqual(self.server.play(ada, memorised)["score"], 30)
            self.assertEqual(self.server.grade()["Ada Quill"]["Solves"], "0")

    def test_a_submission_can_read_nothing_of_the_class(self):
        ada, bo, _ = self.start()
        self.server.play(bo, SIEVE)
        self.server.grade()
        places = [path for path in self.server.folder.rglob("*")
                  if "server-scratch/bullpen-" not in str(path)]
        self.assertIn("mine.py", [path.name for path in places])
        spy = f"""import os
def can_read(path):
    try:
        os.close(os.open(path, os.O_RDONLY))
        return True
    except OSError:
        return False
print("read:", [path for path in {[str(path) for path in places]} if can_read(path)])
print("inherited:", [n for n in range(3, 200) if can_read(f"/proc/self/fd/{{n}}")])
"""
        self.assertIn("read: []\n  inherited: []", self.server.play(ada, spy + SIEVE)["feedback"])
        result = self.server.play(ada, f'#include "{self.server.out}/links.csv"\n', "a.cpp")
        self.assertEqual(result["outcome"], "broken")
        self.assertNotIn(bo, str(result))

    def test_tokens_are_in_private_files_and_in_no_log(self):
        self.server.out.mkdir()
        (self.server.out / "notes.txt").touch()
        tokens = self.start() + [self.server.teacher]
        self.server.play(tokens[0], SIEVE)
        self.server.grade()
        holders = [file for file in self.server.folder.rglob("*") if file.is_file()
                   and any(token.encode() in file.read_bytes() for token in tokens)]
        self.assertEqual({file.name.split("-")[0] for file in holders},
                         {"links.csv", "teacher", "class.sqlite"})
        self.assertEqual({file.stat().st_mode & 0o777 for file in holders}, {0o600})

    def raw_status(self, head):
        with socket.create_connection(("127.0.0.1", self.server.port), timeout=100) as connection:
            connection.sendall(f"POST /api/submissions HTTP/1.1\r\nHost: x\r\n{head}\r\n".encode())
            return int(connection.makefile("rb").readline().split()[1])

    def test_a_request_that_is_too_large_or_ambiguous_is_refused_before_its_body(self):
        ada = self.start()[0]
        token = f"Authorization: Bearer {ada}\r\n"
        for head, status in [("Content-Length: 999\r\n", 401),
                             (token + "Content-Length: 4194305\r\n", 413),
                             (token + "Transfer-Encoding: chunked\r\n", 411),
                             (token + "Content-Length: 1\r\nContent-Length: 2\r\n", 400),
                             (token + "Content-Length\v: 1\r\n", 400),
                             (token + "X: " + "x" * 33_000 + "\r\n", 431)]:
            self.assertEqual(self.raw_status(head), status, head[:120])
        self.assert_refused(self.server.post_files(ada, {"a.py": "#" * 20_000_000}), 413, "4096")
        many = {f"{n}.py": "" for n in range(1001)}
        self.assert_refused(self.server.post_files(ada, many), 413, "1000 files")

    def test_a_server_refuses_to_start_unsafely(self):
        self.start()
        serve = ["serve", "a.toml", "--roster", "roster.csv", "--port"]
        for arguments, status, cause in [
                (["0", "--out", "out"], 1, "in use by another server"),
                ([str(self.server.port)], 1, "choose another with --port"),
                (["0", "--out", "/usr/lib/bullpen-class"], 2, "which submissions may read"),
                (["0", "--url", "example.org"], 2, "such as https://")]:
            refused = self.server.bullpen(*serve, *arguments)
            self.assertEqual(refused.returncode, status)
            self.assertIn(cause, refused.stderr)
        self.server.write("a.toml", 'sandbox = "off"\n')
        self.assertIn("a.toml:1: a server always uses", self.server.bullpen(*serve, "0").stderr)


if __name__ == "__main__":
    unittest.main()

"""With --join, players pick their own names."""

import itertools
import unittest

from served_class import SIEVE, SMALL_GAME, ServerTest, wait_for

CONTEST = SMALL_GAME + '[[strategy]]\nuse = "sieve"\n'


class OpenContest(ServerTest):
    def open(self, places):
        self.server.served = ["a.toml", "--join", str(places)]
        self.server.start(CONTEST)

    def join(self, name, token=None):
        return self.server.request("POST", "/api/join", token or self.server.join_token(),
                                   {"name": name})

    def public(self):
        return self.server.request("GET", "/api/public/leaderboard")

    def test_nothing_is_open_by_default(self):
        self.open(1)
        old = self.server.join_token()
        self.assert_refused(self.public(), 404)
        self.server.served = ["a.toml", "--roster", "roster.csv"]
        self.start(CONTEST)
        self.assert_refused(self.join("Zed", old), 401)
        self.assertFalse((self.server.out / "join-link.txt").exists())

    def test_players_join_up_to_the_number_and_the_organiser_renames_and_removes_them(self):
        self.open(2)
        first, second = self.join("=1+1"), self.join("<b>Bo</b>")
        self.assertEqual((first.status, second.status), (201, 201))
        self.assert_refused(self.join("Cy"), 403, "full")
        tokens = [first.json["token"], second.json["token"]]
        self.assertEqual(list(self.server.links()), ["'=1+1", "<b>Bo</b>"])
        self.server.start()
        self.assertEqual(self.server.tokens(), tokens)
        for token in tokens:
            self.server.play(token, SIEVE)
        self.server.call("PUT", "release", self.server.teacher, {"public": True})

        def ranked():
            return [row["alias"] for row in self.public().json["standings"]]

        self.assertEqual(ranked(), ["<b>Bo</b>", "=1+1"])
        baselines = wait_for(lambda: self.public().json["baselines"])
        self.assertEqual([each["name"] for each in baselines], ["sieve"])
        self.assertNotIn(self.server.join_token().encode(), self.public().body)

        self.server.call("PUT", "players/1", self.server.teacher, {"name": "Ada"})
        self.server.call("DELETE", "players/2", self.server.teacher)
        self.assertEqual(ranked(), ["Ada"])
        self.assert_refused(self.server.request("GET", "/api/session", tokens[1]), 401)
        self.assertEqual(self.join("Cy").status, 201)
        self.server.run_grading()
        self.assertNotIn(b"Bo<", self.server.download("standings.csv"))
        run = self.server.get("class", self.server.teacher)["grading"]["last_run"]
        self.assertIn("1  Ada, with a mean", run["table"])

    def test_the_public_leaderboard_has_no_real_name(self):
        ada = self.start(CONTEST)[0]
        self.server.play(ada, SIEVE)
        self.server.call("PUT", "release", self.server.teacher, {"public": True, "names": True})
        self.assertIn("Quill", str(self.server.get("leaderboard", ada)))
        self.assertNotIn(b"Quill", self.public().body)

    def test_a_replaced_or_closed_link_admits_nobody_even_after_a_restart(self):
        self.open(5)
        first = self.server.join_token()
        self.server.call("POST", "joining", self.server.teacher)
        second = self.server.join_token()
        self.assertEqual([self.join("Ada", each).status for each in (first, second)], [401, 201])
        self.server.call("DELETE", "joining", self.server.teacher)
        self.server.start()
        self.assertEqual([self.join("Bo", each).status for each in (second, "closed")], [401, 401])

    def test_a_name_can_pass_neither_for_a_baseline_nor_for_another_player(self):
        self.open(20)
        for name in "Alice Moon", "Вера", "Νίκος":
            self.assertEqual(self.join(name).status, 201)
        for name in ["alice  moon", "AIice Moon", "\u0410lice Moon", "Alice\u200bMoon.",
                     "Ａｌｉｃｅ Ｍｏｏｎ", "Alice M00n", "SIEVE", "s\u0456eve", "Best (baseline)",
                     "Perfect play", "Ali\u0307ce Moon", "Alice Moon\U0001d159", "Alice Moon\ufffc",
                     "вера", "ВЕРА", "νίκος", "ΝΊΚΟΣ"]:
            self.assert_refused(self.join(name), 409, "looks too much like")
        for name in "", " \u200b\u3164", "x" * 61, "a\x1b[2J", "e" + "\u0301" * 9, "\u0301":
            self.assert_refused(self.join(name), 422)
        for name in "Alice Moon 2", "李明", "Ада", "🐮":
            self.assertEqual(self.join(name).status, 201, name)

    def test_a_room_is_admitted_at_once_but_a_flood_is_slowed(self):
        self.open(5000)
        statuses = (self.join(f"Player {number}").status for number in range(5000))
        self.assertGreaterEqual(len(list(itertools.takewhile((201).__eq__, statuses))), 300)
        self.assertIn(429, itertools.islice(statuses, 20))


if __name__ == "__main__":
    unittest.main()

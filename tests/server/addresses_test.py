"""The links of `serve --host 0.0.0.0`, on made-up networks in a namespace of the test's own."""

import subprocess
import unittest

from served_class import ROSTER, SMALL_GAME, ServerTest

# A network card is one end of a pair. The kernel needs a moment to see that it is connected.
CARD = """set -e; PATH=$PATH:/usr/sbin:/sbin; ip link set lo up
card() {
    ip link add name $1 type veth peer name $1-far; ip address add $2 dev $1; ip link set dev $1 up
    [ "$3" != unplugged ] || return 0
    ip link set dev $1-far up
    until ip link show dev $1 | grep -q 'state UP'; do sleep 0.05; done
}
"""


def on_network(commands):
    return ["unshare", "-Urn", "sh", "-c", f'{CARD}{commands}\nexec "$@"', "sh"]


class Addresses(ServerTest):
    def setUp(self):
        if subprocess.run([*on_network("card a 10.0.0.1/8"), "true"]).returncode != 0:
            self.skipTest("this user can't make a network, even in a namespace")
        super().setUp()

    def link_on(self, network, *flags, host="0.0.0.0"):
        """Returns a student's link, without its token, and with PORT for the port."""
        self.server.start(SMALL_GAME, ROSTER, ["--host", host, *flags], on_network(network))
        link = self.server.links()["Ada Quill"]["link"].split("#")[0]
        self.assertTrue(self.server.teacher_link.startswith(link))
        return link.replace(f":{self.server.port}/", ":PORT/")

    def test_the_network_with_the_best_default_route_is_chosen_and_the_others_are_named(self):
        network = """card docker0 172.17.0.1/16; card wifi 10.1.0.7/24; card wire 192.168.1.20/24
            ip route add default via 10.1.0.1 metric 600
            ip route add default via 192.168.1.1 metric 100"""
        self.assertEqual(self.link_on(network), "http://192.168.1.20:PORT/")
        port = self.server.port
        self.assertIn(f"http://10.1.0.7:{port}/ http://172.17.0.1:{port}/", self.server.errors())

    def test_a_classroom_needs_no_route_to_the_internet(self):
        network = "card a 172.17.0.1/16 unplugged; card b 169.254.3.4/16; card c 10.1.0.7/24"
        for host in "0.0.0.0", "::":
            self.assertEqual(self.link_on(network, host=host), "http://10.1.0.7:PORT/")

    def test_a_machine_on_no_network_needs_a_url(self):
        with self.assertRaisesRegex(AssertionError, "this machine is on no network"):
            self.link_on("")
        self.assertEqual(self.link_on("", "--url", "http://lab.test"), "http://lab.test/")


if __name__ == "__main__":
    unittest.main()

"""A button that does nothing but call a server, probed as any other is."""

import select
import socket

import pytest

from tests.runner.programs.games import write_project

CLIENT = """
import contextlib, menu, os, socket

os.system("echo Loading")

def press(point):
    if menu.PLAY.collidepoint(point):
        with contextlib.suppress(OSError):
            socket.create_connection(("127.0.0.1", {port})).close()

if __name__ == "__main__":
    menu.run((0, 0), press=press)
"""


@pytest.mark.parametrize("network", [False, True])
def test_a_blind_tap_reaches_a_server_only_if_the_network_is_allowed(project, network):
    with socket.create_server(("127.0.0.1", 0)) as server:
        client = CLIENT.format(port=server.getsockname()[1])
        scenes = f"client = game('client.py', network={network})"
        write_project(project.root, {"client.py": client, "scenes/all.py": scenes})
        project.harness("check")
        assert bool(select.select([server], [], [], 0)[0]) == network
    if not network:  # The attempt is all that shows that the button works.
        (cell,) = project.results()["cells"]
        assert [finding["code"] for finding in cell["findings"]] == ["baseline-missing"]
        assert [p["answered"] for p in cell["probes"] if p["expected"]] == [["play"]] * 5

"""The small things that are done another way on Windows."""

import pytest

from harness.support import systems


@pytest.mark.parametrize(
    ("windows", "line"),
    [
        (False, r"harness accept --from 'C:\a b' 'x\y' 'a*'"),
        (True, r'harness accept --from "C:\a b" x\y "a*"'),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, windows, line):
    monkeypatch.setattr(systems, "WINDOWS", windows)
    assert systems.command_line(["harness", "accept", "--from", r"C:\a b", r"x\y", "a*"]) == line


def test_a_file_in_use_is_tried_again_but_not_for_ever(monkeypatch):
    def busy(times):
        tries.append(times)
        if len(tries) <= times:
            raise PermissionError
        return len(tries)

    monkeypatch.setattr(systems, "WINDOWS", True)
    monkeypatch.setattr(systems, "_PAUSES", (0, 0))
    tries = []
    assert systems.when_free(busy, 2) == 3
    tries = []
    with pytest.raises(PermissionError):
        systems.when_free(busy, 3)

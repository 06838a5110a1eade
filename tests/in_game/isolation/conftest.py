import pytest

from tests.in_game.isolation.sandbox import Sandbox


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    made = Sandbox(tmp_path)
    monkeypatch.setenv("HOME", str(made.user / "home"))
    return made

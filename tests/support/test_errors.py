import pytest

from harness.support.errors import unknown

SCENES = ["shop", "hud", "main_menu"]


@pytest.mark.parametrize(
    ("name", "known", "ending"),
    [
        ("shpo", SCENES, "; did you mean 'shop'?"),
        ("MainMenu", SCENES, "; did you mean 'main_menu'?"),
        ("credits", SCENES, "; choose from 'shop', 'hud', 'main_menu'"),
        ("credits", [f"level{n}" for n in range(40)], ""),
        ("credits", [], ""),
    ],
)
def test_only_a_near_match_is_suggested(name, known, ending):
    assert unknown("scene", name, known) == f"unknown scene {name!r}{ending}"

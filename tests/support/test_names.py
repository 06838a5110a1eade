import pytest

from harness.support.errors import UsageError
from harness.support.names import require_id, snake_case


@pytest.mark.parametrize(
    "id", ["", ".", "..", "a/b", "a\\b", "/a", "c:a", ".git", "a.", "a\n", "-a", "NUL.x", "a" * 101]
)
def test_an_id_that_is_no_safe_folder_name_is_refused(id):
    with pytest.raises(UsageError, match=r"menu\.py: .* cannot be an id"):
        require_id(id, "menu.py")


@pytest.mark.parametrize("id", ["main_menu", "ipad-12.9", "menú", "console", "a" * 100])
def test_an_ordinary_id_is_a_folder_name(id, tmp_path):
    require_id(id, "menu.py")
    (tmp_path / id).mkdir()
    assert len(list(tmp_path.iterdir())) == 1


def test_class_names_become_ids():
    names = ["MainMenu", "HUDOverlay", "Level2Boss", "plain"]
    assert list(map(snake_case, names)) == ["main_menu", "hud_overlay", "level2_boss", "plain"]

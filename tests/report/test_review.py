"""A whole review, as a person makes it: real runs, the real page, and the command it gives."""

import shlex
import shutil

from tests.report.browsing import copy_command, photograph, press, texts


def test_accepting_one_of_two_groups_leaves_only_the_other_failing(project, page):
    menu = (project.with_menu().root / "scenes/main_menu.py").read_text(encoding="utf-8")
    project.write("scenes/shop.py", menu.replace("MainMenu", "Shop"))
    project.harness("update", status=0)
    project.edit("scenes/main_menu.py", "Rect(90, 300", "Rect(91, 300")
    project.edit("scenes/shop.py", "(244, 190, 80)", "(80, 190, 244)")
    project.harness("check", status=1)

    # As from CI: the results are reviewed somewhere other than where they were written.
    download = (project.root / "harness-results").rename(project.root.parent / "Zoë's download")
    page.goto((download / "report.html").as_uri())
    assert page.locator(".group h2").all_text_contents() == ["main_menu", "shop"]
    moved = page.locator(".group", has_text="moved 1 right")
    assert "The same change on 2 devices" in moved.text_content()
    photograph(page, ".group")
    assert page.is_hidden("#lost")

    moved.locator("header input").check()
    program, *arguments = shlex.split(copy_command(page))
    assert program == "harness"
    project.harness(*arguments, status=0)

    project.harness("check", status=1)
    page.goto((project.root / "harness-results/report.html").as_uri())
    assert page.locator(".group h2").all_text_contents() == ["shop"]
    assert project.codes() == {
        "main_menu/desktop": [],
        "main_menu/phone": [],
        "shop/desktop": ["picture-changed"],
        "shop/phone": ["picture-changed"],
    }


def test_a_served_reports_command_accepts_its_own_run_and_no_older_download(recorded, page, served):
    results = recorded.root / "harness-results"
    recorded.edit("scenes/shop.py", "(30, 60,", "(50, 60,")
    recorded.harness("check", "--scene", "shop", status=1)
    shutil.make_archive(results, "zip", results)
    recorded.edit("scenes/shop.py", "(50, 60,", "(40, 60,")
    recorded.harness("check", "--scene", "shop", status=1)

    page.goto(f"{served}/{recorded.root.name}/harness-results/report.html")
    press(page, "a")
    _, *arguments = shlex.split(page.text_content("#command"))
    recorded.harness(*arguments, status=0)
    recorded.harness("check", "--scene", "shop", status=0)


def test_a_label_that_is_recoloured_replaced_or_moved_is_one_card_that_says_so(project, page):
    project.with_tiles().scenes(
        "labels",
        """
        class Tinted(Tile):
            text, colour, at = "Coins", (255, 255, 255), (20, 80)
            def paint(self, page):
                page.blit(pygame.Font(None, 30).render(self.text, True, self.colour), self.at)
        class Reworded(Tinted):
            text, colour = "Gems", "white"
        class Shifted(Tinted):
            colour, at = "white", (30, 80)
        """,
    )
    project.harness("update", status=0)
    for old, new in (("(255, 255, 255)", "(200, 200, 200)"), ("Gems", "Gold"), ("(30,", "(35,")):
        project.edit("scenes/labels.py", old, new)
    project.harness("check", status=1)
    page.goto((project.root / "harness-results/report.html").as_uri())
    reworded, shifted, tinted = texts(page, ".group.changed .headline")
    assert (reworded, shifted) == ('"Gems" became "Gold"', '"Coins" moved 5 right')
    assert tinted == '"Coins" turned #c8c8c8'

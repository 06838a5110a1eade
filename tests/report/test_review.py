"""A whole review, as a person makes it: real runs, the real page, and the command it gives."""

import shlex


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
    page.wait_for_load_state("networkidle")
    assert page.is_hidden("#lost")

    moved.locator("header input").check()
    page.click("#copy")
    page.wait_for_selector("text=Copied")
    program, *arguments = shlex.split(page.evaluate("navigator.clipboard.readText()"))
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

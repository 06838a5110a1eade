"""The page, driven in a real browser."""

import shutil
import subprocess

import pytest
from msgspec.structs import replace
from PIL import Image

from harness.results.findings import Finding
from tests.report.browsing import (
    copy_command,
    drawn_box,
    filters_of,
    photograph,
    pictures_shown,
    press,
    texts,
)
from tests.report.samples import (
    COLOURS,
    DEVICES,
    HOSTILE,
    LAYOUT,
    MOVED,
    PICTURES,
    TINTED,
    cell,
    red_run,
    row,
    run,
)


def test_the_overview_puts_failures_first_and_groups_like_findings(show):
    page = show(red_run())
    assert texts(page, "#matrix tbody th") == ["boss", "hud", "menu", "shop", "about"]
    assert "".join(texts(page, ".mark")) == "✕" * 6 + "Δ" * 6 + "✓" * 3
    assert texts(page, ".group h2") == ["boss", "hud", "menu", "shop", "hud"]
    assert texts(page, ".extent")[2] == "The same change on 3 devices, all one picture"
    assert page.locator(".group:not(.changed) input").count() == 0


def test_filters_narrow_the_matrix_the_groups_and_what_gets_ticked(show):
    page = show(red_run())
    page.select_option("#code", "tap-missed")
    assert texts(page, "#matrix tbody th") == texts(page, ".group h2") == ["hud"]
    page.select_option("#code", "")
    page.click("#states >> text=Passed")
    assert (texts(page, "#matrix tbody th"), texts(page, ".group h2")) == (["about"], [])
    page.click("#states >> text=All")
    press(page, "/")
    page.keyboard.type("recoloured PIXEL-8")
    assert page.locator(".mark").count() == 1
    press(page, "Enter", "x")
    assert filters_of(page) == "--cell shop/pixel-8/portrait"


def test_the_command_is_the_shortest_that_accepts_just_the_ticked_cells(show):
    turned = cell("menu", "ipad-10", MOVED, orientation="landscape")
    page = show(run(*row("menu", MOVED), turned, *row("shop", TINTED)))
    ids = {
        f"{scene} {device}": f"{scene}/{device}/portrait"
        for scene in ("menu", "shop")
        for device in DEVICES
    }
    for names, filters in [
        (["shop iphone-15", "shop pixel-8", "shop ipad-10"], "--scene shop"),
        (["menu pixel-8", "shop pixel-8"], "--device pixel-8"),
        (["shop iphone-15", "shop pixel-8"], "--scene shop --device iphone-15 --device pixel-8"),
        (["menu ipad-10"], "--cell menu/ipad-10/portrait"),
        (
            ["menu pixel-8", "shop ipad-10"],
            "--cell menu/pixel-8/portrait --cell shop/ipad-10/portrait",
        ),
    ]:
        for name in names:
            page.get_by_label(f"Accept {ids[name]}").dispatch_event("click")
        assert filters_of(page) == filters
        press(page, "a")
        assert filters_of(page) == ""
        press(page, "a")
        assert page.is_hidden("#command")


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_the_copied_command_survives_a_shell_wherever_the_download_lies(show, tmp_path):
    folder = tmp_path / "Zoë's $HOME `id` 100% #1 (2)"
    results = run(*row("café", MOVED), *row("shop", TINTED))
    page = show(results, folder)
    press(page, "j", "x")
    command = copy_command(page)
    script = f'harness() {{ printf "%s\\n" "$@"; }}; {command}'
    words = subprocess.check_output(["sh", "-c", script], encoding="utf-8").splitlines()
    assert words == ["accept", "--scene", "café", "--run", results.run_id, "--from", str(folder)]


def test_each_view_shows_its_pictures(show):
    page = show(run(*row("menu", MOVED)))
    press(page, "j", "Enter")
    assert pictures_shown(page) == {"expected", "actual"}
    press(page, "2")
    assert pictures_shown(page) == {"expected", "actual"}
    panes = page.locator("#panes").bounding_box()
    page.mouse.move(panes["x"] + panes["width"] / 2, 300)
    page.mouse.down()
    page.mouse.move(panes["x"] + panes["width"] - 20, 300)
    page.mouse.up()
    assert pictures_shown(page) == {"expected"}
    press(page, "3")
    assert page.evaluate("document.getAnimations().length") == 1
    press(page, "b")
    assert pictures_shown(page) == {"expected"}
    press(page, "b")
    assert pictures_shown(page) == {"actual"}
    press(page, "4")
    assert pictures_shown(page) == {"diff"}
    press(page, "5")
    assert pictures_shown(page) == {"actual"}


def test_zoom_is_crisp_and_moves_both_panes_together(show):
    page = show(run(*row("menu", MOVED)))
    press(page, "j", "Enter", "r")
    views = "screens => screens.map(screen => screen.getAttribute('viewBox'))"
    fitted = page.eval_on_selector_all("#panes .screen", views)
    press(page, "z", "+", "Shift+ArrowUp")
    expected, actual = page.eval_on_selector_all("#panes .screen", views)
    assert expected == actual != fitted[0]
    picture = photograph(page, "#panes .screen")
    inside = picture.crop((2, 2, picture.width - 2, picture.height - 2))
    assert {colour for _, colour in inside.getcolors()} == {COLOURS["expected"], (255, 255, 255)}
    press(page, "0")
    assert page.eval_on_selector_all("#panes .screen", views) == fitted


def test_overlays_lie_where_the_layout_says_and_every_probe_has_its_outcome(show):
    page = show(red_run())
    press(page, "j", "j", "Enter", "s", "f", "u", "o")
    for name, expected in {
        "stage": LAYOUT.stage,
        "safe": LAYOUT.safe_area,
        "cutout": LAYOUT.cutout,
        "corners": (0, 0, *LAYOUT.size),
        "targets": (100, 400, 280, 100),
    }.items():
        assert drawn_box(page, f"#panes .{name} .line") == expected
    outcomes = page.eval_on_selector_all("#panes .probe", "all => all.map(p => p.classList[1])")
    assert outcomes == ["hit", "missed", "wrong", "silent"]
    assert texts(page, "#panes .probes title")[1] == '(10, 39): expected "play", got nothing'
    assert page.get_attribute("#zoom-finding", "aria-pressed") == "true"
    press(page, "p")
    assert page.locator("#panes .probe").count() == 0


def test_a_whole_review_needs_only_the_keyboard(show):
    page = show(red_run())
    press(page, "m", "ArrowDown", "ArrowRight", "Enter")
    page.wait_for_selector("#title >> text=hud on pixel-8")
    press(page, "x")
    assert page.is_hidden("#command")
    press(page, "j", "ArrowLeft", "x")
    assert filters_of(page) == "--cell menu/ipad-10/portrait"
    press(page, "x", "j", "g")
    assert filters_of(page) == "--scene shop"
    page.reload()
    assert page.text_content("#title") == "shop on iphone-15"
    press(page, "Escape", "x")
    assert filters_of(page) == "--scene shop --device pixel-8 --device ipad-10"


def test_a_cell_shows_its_own_figures_and_its_own_frame(show):
    own = replace(MOVED, what="999 pixels; it moved 1 right")
    framed = replace(PICTURES, frame="pictures/diff.png")
    page = show(run(cell("menu", "a", MOVED), cell("menu", "b", own, pictures=framed)))
    press(page, "j", "Enter", "ArrowRight", "5")
    assert page.text_content("#details .headline") == own.what
    assert pictures_shown(page) == {"diff"}


def test_a_group_steps_through_its_distinct_pictures(show):
    other = replace(PICTURES, actual="pictures/diff.png")
    page = show(run(*row("menu", MOVED), cell("menu", "odd", MOVED, pictures=other)))
    assert texts(page, ".extent") == ["The same change on 4 devices, in 2 different pictures"]
    press(page, "j", "Enter", "n")
    assert page.text_content("#title") == "menu on odd"
    press(page, "n")
    assert page.text_content("#title") == "menu on iphone-15"


def test_a_golden_that_is_absent_lost_or_of_another_size_is_made_plain(show, tmp_path):
    Image.new("RGB", (10, 20)).save(tmp_path / "small.png")
    new = Finding("baseline-missing", "error", "no baseline")
    page = show(
        run(
            cell("a", "one", new, pictures=replace(PICTURES, expected=None, diff=None)),
            cell("b", "one", MOVED, pictures=replace(PICTURES, expected="small.png")),
            cell("c", "one", MOVED, pictures=replace(PICTURES, expected="lost.png")),
        )
    )
    page.wait_for_selector("text=Some pictures did not load")
    press(page, "j", "Enter")
    assert texts(page, "#views :enabled") == ["Device frame5"]
    press(page, "j")
    page.wait_for_selector("text=Expected: 10\u00d720, stretched to 48\u00d780")


def test_names_and_output_stay_text(show):
    finding = Finding("tap-missed", "error", HOSTILE, (HOSTILE,), output=HOSTILE)
    layout = replace(LAYOUT, targets=[(HOSTILE, LAYOUT.targets[0][1])])
    page = show(run(cell(HOSTILE, HOSTILE, finding, layout=layout), problems=[HOSTILE]))
    press(page, "j", "Enter")
    assert page.text_content("#details .headline") == page.text_content("#panes text") == HOSTILE
    assert page.text_content("#details pre").startswith("</script><img")
    assert page.locator("img").count() == 0


def test_a_green_run_offers_nothing_to_accept_and_a_gallery_shows_its_pictures(show):
    kept = cell("menu", "b", layout=LAYOUT, pictures=replace(PICTURES, expected=None, diff=None))
    page = show(run(cell("menu", "a", not_checked=["taps"], why_not={"taps": "no handle"}), kept))
    assert page.title().startswith("Passed")
    assert page.is_hidden("#accept")
    page.click(".mark")
    page.wait_for_selector("text=--gallery")
    assert "taps: no handle" in page.text_content("#details")
    press(page, "ArrowRight")
    assert pictures_shown(page) == {"actual"}


def test_five_thousand_cells_are_all_in_the_matrix_and_their_groups_come_as_asked(show):
    page = show(run(*(cell(f"s{s:02}", f"d{d}", MOVED) for s in range(100) for d in range(50))))
    assert (page.locator(".mark").count(), page.locator(".group").count()) == (5000, 25)
    page.dispatch_event("#more", "click")
    assert page.locator(".group").count() == 50
    press(page, "a")
    assert page.text_content("#ticked") == "5,000 of 5,000 cells"


def test_the_list_of_keys_opens_and_holds_the_others_back(show):
    page = show(red_run())
    press(page, "?", "a")
    assert page.is_visible("#keys")
    assert page.is_hidden("#command")
    press(page, "Escape")
    assert page.is_hidden("#keys")


def test_the_theme_can_be_switched(show):
    page = show(red_run())

    def is_dark():
        return sum(photograph(page, ".top").getpixel((2, 2))) < 200

    assert not is_dark()
    page.click("#theme")
    assert is_dark()
    page.click("#theme")
    assert not is_dark()


def test_the_theme_follows_the_system(show, browser):
    if browser.browser.browser_type.name == "firefox":
        pytest.skip("Firefox cannot be told the system's theme over BiDi")
    page = show(red_run())
    page.emulate_media(color_scheme="dark")
    assert sum(photograph(page, ".top").getpixel((2, 2))) < 200


def test_orphaned_baselines_turn_the_page_red(show):
    page = show(run(*row("menu"), orphans=["shop/pixel-8/portrait"]))
    assert "Failed" in page.text_content("#verdict")
    assert "shop has baselines that are no longer checked" in page.text_content("#problems")

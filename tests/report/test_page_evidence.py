"""What the page shows so that a failure can be understood without running it again."""

import pytest
from msgspec.structs import replace

from harness.results.evidence import HitBox, Lead, Still
from harness.results.findings import Finding
from harness.results.screen_map import MapArrow, MapScreen, ScreenMap
from tests.report.browsing import PHONE, drawn_box, pictures_shown, press, texts
from tests.report.samples import CRASH, HOSTILE, LAYOUT, MAP, MISSED, MOVED, STILLS, cell, row, run

GAVE_UP = Finding("step-failed", "error", 'nothing is called "Fight"; it shows "Flee"')
NO_SCREEN = {"layout": None, "pictures": None, "probes": []}


def test_a_missed_tap_has_the_drawn_box_and_the_real_one_in_design_units(show):
    missed = replace(MISSED, hit_box=HitBox("play", (10, 30, 28, 10), (10, 28, 28, 10)))
    page = show(run(cell("menu", "a", missed)))
    assert texts(page, ".group dd") == [
        "(10, 30), 28\u00d710 design units",
        "(10, 28), 28\u00d710 design units",
    ]
    press(page, "j", "Enter")
    assert drawn_box(page, "#panes .targets .line") == (100, 400, 280, 100)
    assert drawn_box(page, "#panes .answers .line") == (100, 380, 280, 100)


def test_a_filmstrip_marks_each_tap_and_names_the_step_that_failed(show):
    filmed = cell("boss", "b", GAVE_UP, stills=STILLS, **NO_SCREEN)
    page = show(run(cell("boss", "a", GAVE_UP, **NO_SCREEN), filmed))
    assert texts(page, ".filmstrip code") == ['tap("Play")', 'tap("Fight")']
    assert texts(page, ".filmstrip p") == ["Step 1", "✕Step 2 failed", "When it gave up"]
    assert pictures_shown(page, ".filmstrip .failed") == {"actual"}
    still, ring = (page.locator(name).first.bounding_box() for name in (".picture", ".touch"))
    for at, length, share in (("x", "width", 0.25), ("y", "height", 0.75)):
        middle = ring[at] + ring[length] / 2
        assert middle == pytest.approx(still[at] + share * still[length], abs=1)
    press(page, "j", "Enter")
    assert page.text_content("#panes figcaption") == "Steps on b, which fails too"
    assert pictures_shown(page, "#panes .failed") == {"actual"}


def test_a_cell_borrows_no_filmstrip_from_one_that_failed_another_way(show):
    page = show(run(cell("boss", "a", MOVED), cell("boss", "b", CRASH, stills=STILLS)))
    assert page.locator(".group", has_text="crashed").locator(".filmstrip").count() == 1
    assert page.locator(".filmstrip").count() == 1


@pytest.mark.parametrize(("code", "then"), [("tap-changed", "Before"), ("tap-wrong", "Expected")])
def test_a_tap_that_leads_astray_shows_where_it_led_and_where_it_leads(show, code, then):
    astray = Finding(code, "error", "astray", leads=(Lead("play", "opens Levels", "opens Shop"),))
    after = Still("pictures/diff.png", LAYOUT.size, after_tap="play")
    page = show(run(cell("menu", "a", astray), cell("menu", "b", astray, stills=[after])))
    assert texts(page, ".lead dt, .lead dd") == [then, "opens Levels", "Now", "opens Shop"]
    assert pictures_shown(page, ".lead") == {"diff"}


def test_the_text_of_a_text_finding_is_outlined_with_or_without_a_picture(show):
    clipped = Finding("text-clipped", "error", "cut", ("Coins",), regions=((10, 30, 28, 10),))
    faint = replace(clipped, code="text-faint", severity="warning")
    page = show(run(cell("hud", "a", clipped), cell("menu", "a", faint, pictures=None)))
    assert page.locator(".group .regions .line").count() == 2
    press(page, "j", "Enter")
    assert drawn_box(page, "#panes .regions .line") == (80, 380, 320, 140)
    assert texts(page, "#panes .words") == []
    press(page, "j")
    assert texts(page, "#panes .words") == ["Coins"]


def test_the_map_has_each_screen_and_tap_and_failing_screens_stand_out(show):
    page = show(run(*row("title"), *row("shop", MISSED), *row("boss", CRASH), map=MAP))
    assert texts(page, ".place h3") == ["✓title", "✕shop", "✕boss"]
    assert texts(page, ".arrow") == ["Shop", "Fight"]
    assert texts(page, ".exit") == ["Quit quits", "Back → title"]
    assert texts(page, ".place.failed .faults") == ["tap-missed", "crashed"]
    assert texts(page, ".unexplored li") == MAP.unexplored
    assert pictures_shown(page, "[data-scene=shop]") == {"expected"}
    page.focus("[data-scene=shop] a")
    press(page, "Enter")
    page.wait_for_selector("#title >> text=shop")


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE], ids=["desk", "phone"])
@pytest.mark.parametrize("ways", [1, 3, 40], ids=["chain", "bushy", "flat"])
def test_every_screen_of_a_large_map_can_be_seen(show, size, ways):
    screens = [MapScreen(f"s{n}", "pictures/actual.png", 0) for n in range(40)]
    arrows = [MapArrow(f"s{(n - 1) // ways}", "Go", "opens", f"s{n}", True) for n in range(1, 40)]
    page = show(run(map=ScreenMap(screens, arrows)))
    page.set_viewport_size(size)
    hidden = """places => places.filter(place => {
        place.scrollIntoView({ block: "center", inline: "center" });
        const { right, y, height } = place.getBoundingClientRect();
        return !place.contains(document.elementFromPoint(right - 4, y + height / 2));
    }).length"""
    assert (page.locator(".place").count(), page.eval_on_selector_all(".place", hidden)) == (40, 0)
    assert page.eval_on_selector("#overview", "main => main.scrollWidth <= main.clientWidth")


def test_a_games_words_stay_text_in_maps_filmstrips_and_leads(show):
    astray = Finding("tap-wrong", "error", "", fix=f"`{HOSTILE}`", leads=(Lead(*[HOSTILE] * 3),))
    stills = [replace(STILLS[0], action=HOSTILE)]
    screens = [MapScreen(HOSTILE, None, 0), MapScreen("shop", None, 1)]
    arrows = [MapArrow(HOSTILE, HOSTILE, "opens", "shop", True), MapArrow("shop", HOSTILE, "quits")]
    page = show(run(cell(HOSTILE, "a", astray, stills=stills), map=ScreenMap(screens, arrows)))
    for selector in (".arrow", ".exit b", ".filmstrip code", ".lead dd"):
        assert texts(page, selector)[0] == HOSTILE
    assert page.locator("img").count() == 1

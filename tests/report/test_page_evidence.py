"""What the page shows so that a failure can be understood without running it again."""

import pytest
from msgspec.structs import replace

from harness.results.cell import ProbeResult
from harness.results.evidence import HitBox, Lead, Still
from harness.results.findings import Finding
from harness.results.screen_map import MapArrow, MapScreen, ScreenMap
from tests.report.browsing import PHONE, drawn_box, pictures_shown, press, texts
from tests.report.samples import (
    CRASH,
    HOSTILE,
    LAYOUT,
    LINES,
    MAP,
    MISSED,
    MOVED,
    STILLS,
    cell,
    row,
    run,
)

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


def test_a_text_warning_is_outlined_on_the_real_picture_which_one_device_keeps(show):
    faint = Finding("text-faint", "warning", "faint", ("Coins",), regions=((10, 30, 28, 10),))
    elsewhere = replace(faint, regions=((10, 50, 28, 10),))
    bare = (cell("hud", id, one, pictures=None) for id, one in (("a", faint), ("c", elsewhere)))
    page = show(run(*bare, cell("hud", "b", faint)))
    assert pictures_shown(page, ".thumbnails") == {"actual"}
    page.click(".mark")
    assert drawn_box(page, "#panes .regions .line") == (80, 380, 320, 140)
    assert (pictures_shown(page), page.text_content("#panes figcaption")) == (
        {"actual"},
        "As drawn on b",
    )
    press(page, "ArrowRight")
    assert pictures_shown(page) == set()


def test_the_lines_behind_a_finding_are_on_its_card_and_beside_each_of_its_cells(show):
    page = show(run(cell("menu", "a", MISSED), cell("menu", "b", replace(MISSED, lines=LINES))))
    assert texts(page, ".group .where") == ["ui/menu.py:44", "ui/menu.py:9"]
    page.click(".mark")
    page.wait_for_selector("#details .lines")
    assert texts(page, "#details .lines code") == [line.text for line in LINES]


def test_a_miss_that_varies_has_its_range_and_each_devices_own_figure(show):
    def missed(by):
        box = HitBox("play", (10, 200, 20, 20), (10, 200 - by, 20, 20))
        return cell("menu", f"d{by}", replace(MISSED, what=f"{by} too high", hit_box=box))

    page = show(run(*map(missed, (120, 27, 133))))
    assert "27 to 133 units" in page.text_content(".spread")
    assert texts(page, ".wordings p") == ["On d27: 27 too high", "On d133: 133 too high"]
    assert page.text_content(".extent") == "On 3 devices"


def test_a_stray_tap_is_in_view_however_far_it_is_from_its_target(show):
    probes = [ProbeResult((20, 980), None, ("play",), False)]
    page = show(run(cell("menu", "a", replace(MISSED, code="tap-stray"), probes=probes)))
    page.click(".mark")
    stray, pane = (page.locator(one).bounding_box() for one in ("#panes .probe", "#panes .screen"))
    assert pane["y"] < stray["y"] < pane["y"] + pane["height"] - stray["height"]


def test_a_cell_opens_at_the_error_that_gave_it_its_mark(show):
    page = show(run(cell("menu", "a", MOVED, MISSED), cell("menu", "b", MOVED)))
    page.click(".mark.failed")
    assert page.text_content(".finding[aria-current] .badge") == "✕tap-missed"


def test_a_traceback_is_wrapped_and_folded_but_never_cut(show):
    output = "".join(f"line {n} {'wide ' * 60}\n" for n in range(30))
    page = show(run(cell("boss", "a", MISSED, replace(CRASH, output=output))))
    page.click(".mark")
    page.wait_for_selector("#details .output")
    assert page.text_content("#details .output summary") == "20 earlier lines"
    is_cut = "one => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight"
    assert not any(
        page.eval_on_selector(f"#details .output{part}", is_cut) for part in ("", " > pre")
    )


def test_known_findings_are_apart_from_new_ones(show):
    known = replace(MISSED, what="an old miss", known=True, reason="Not fixed yet")
    page = show(run(*row("hud", allowed=[known]), cell("menu", "a", MISSED)))
    assert texts(page, "#groups .headline") == [MISSED.what]
    assert texts(page, "#known h2") == ["1 known finding", "hud"]
    assert texts(page, "#known :is(.headline, dd)") == ["an old miss", "Not fixed yet"]


def test_a_missed_tap_and_a_window_each_have_one_card_for_all_that_they_explain(show):
    miss = replace(MISSED, targets=("Shop",))
    idle = Finding("step-failed", "error", "the tap did nothing", step=0)
    large = Finding("window-too-large", "error", "it does not fit")
    desks = (cell(scene, "desk", large) for scene in ("title", "shop", "boss"))
    elsewhere = cell("boss", "tablet", idle)
    page = show(run(cell("title", "a", miss), cell("shop", "a", idle), elsewhere, *desks, map=MAP))
    assert sorted(texts(page, ".group .headline")) == sorted(
        one.what for one in (miss, idle, large)
    )
    assert sorted(texts(page, ".consequences h3")) == [
        "1 more problem on the routes that take this tap",
        "The same in 2 more scenes",
    ]


def test_a_check_that_ran_on_some_devices_or_in_part_is_not_called_unchecked(show):
    no_pointer = {"not_checked": ["probes"], "why_not": {"probes": "no pointer"}}
    no_targets = {"not_checked": ["probes"], "why_not": {"probes": "no targets"}}
    in_part = {"not_checked": ["text"], "why_not": {"text": "raw pixels"}}
    cells = cell("menu", "tv", **no_pointer), cell("menu", "a", **in_part)
    page = show(run(*cells, cell("end", "a", **no_targets)))
    unchecked, uncheckable = (
        texts(page, f"#notes section:has(h2:text-is('Not {word}')) li")
        for word in ("checked", "checkable")
    )
    assert unchecked == ["probes in end on a (portrait): no targets"]
    assert "some text in menu on a (portrait): raw pixels" in uncheckable


def test_a_screen_with_a_dead_or_an_uncovered_button_stands_out_and_names_it(show):
    title, shop, _ = MAP.screens
    screens = [replace(title, dead=["Help"]), replace(shop, covered=True, uncovered=['"Hats"'])]
    page = show(run(*row("title"), map=replace(MAP, screens=screens)))
    assert page.text_content("#verdict") == "!A button did nothing"
    assert texts(page, ".place.doubted .faults") == ['"Help" did nothing', '"Hats" is in no scene']


def test_what_a_scan_left_unexplored_has_a_stub_with_its_whole_name(show):
    name = "Continue the campaign from the last checkpoint"
    arrows = [MapArrow("title", name, "opens")]
    found = ScreenMap(MAP.screens[:1], arrows, ["The screen beyond."], limited=True)
    page = show(run(*row("title"), map=found))
    assert page.text_content("#verdict") == "!No fault so far"
    assert "Left unexplored" in page.text_content("#doubts")
    assert (texts(page, ".arrow"), texts(page, ".stub")) == ([name], ["Left unexplored"])
    assert page.eval_on_selector(".arrow span", "span => span.scrollWidth <= span.clientWidth")


def test_the_map_has_each_screen_and_tap_and_failing_screens_stand_out(show):
    page = show(run(*row("title"), *row("shop", MISSED), *row("boss", CRASH), map=MAP))
    assert texts(page, ".place h3") == ["✓title", "✕shop", "✕boss"]
    assert texts(page, ".arrow") == ["Shop", "Fight"]
    assert texts(page, ".exit") == ["Quit quits", "Back → title"]
    assert texts(page, ".place.failed .faults") == ["tap-missed", "crashed"]
    assert page.text_content("#map h2") == "Map of 2 screens"
    assert texts(page, ".group:has-text('crashed') dd") == ["Shop > Fight"]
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
    assert page.locator("img:not([src^='./pictures/'])").count() == 0

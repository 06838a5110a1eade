import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from harness.baselines import png, store, trim
from harness.devices import catalogue
from tests.baselines.candidates import (
    DESKTOP,
    PHONE,
    TABLET,
    TALL,
    TINY,
    Project,
    key,
    picture,
    point_scaled,
    snapshot,
)

SCREENS = {"phone": PHONE, "tall": TALL, "tablet": TABLET, "desktop": DESKTOP}


def everywhere(policy="fit", **options):
    return {device: picture(screen, policy, **options) for device, screen in SCREENS.items()}


def test_plain_bars_are_trimmed_to_a_colour():
    assert trim(picture(PHONE, bars=0)) == ((0, 13, 48, 80), 0)


@pytest.mark.parametrize("dot", [(0, -1), (47, 80), (0, -13)])
def test_bars_with_one_odd_pixel_are_kept(dot):
    assert trim(picture(PHONE, dot=dot)) == ((0, 0, 48, 106), None)


def test_a_stage_that_fills_the_screen_has_no_bars():
    assert trim(picture((96, 160))) == ((0, 0, 48, 80), None)


@pytest.mark.parametrize("policy", ["fit", "integer", "stretch"])
def test_a_point_scaled_scene_is_one_png_for_the_whole_catalogue(project, policy):
    pictures = {id: picture(device.size, policy) for id, device in catalogue().items()}
    project.record(**pictures)
    assert [Image.open(path).size for path in project.pngs()] == [(48, 80)]
    assert project.expects(**pictures)


def test_bars_of_another_colour_share_the_golden(project):
    pictures = {"phone": picture(PHONE, bars=0), "tall": picture(TALL, bars=0xFF0000)}
    project.record(**pictures)
    assert len(project.pngs()) == 1
    assert project.expects(**pictures)


@pytest.mark.parametrize("policy", ["expand", "fill"])
def test_crops_need_one_golden_for_tall_screens_and_one_for_wide(project, policy):
    pictures = {id: picture(device.size, policy) for id, device in catalogue().items()}
    project.record(**pictures)
    assert len(project.pngs()) <= 2
    assert project.expects(**pictures)


def test_a_cell_that_differs_in_part_gets_a_patch_that_is_clear_elsewhere(project):
    odd = picture(TABLET, dot=(5, 7))
    odd.pixels[9, odd.grid.x.origin + 8] = 0
    pictures = everywhere() | {"tablet": odd}
    project.record(**pictures)
    [patch] = project.pngs("patch")
    alpha = np.asarray(Image.open(patch).convert("RGBA"))[..., 3]
    assert alpha.tolist() == [[255, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 255]]
    assert len(project.pngs("golden")) == 1
    assert project.expects(**pictures)


def test_equal_patches_are_one_file_even_when_recorded_apart(project):
    project.record(**everywhere())
    project.record(one=picture(PHONE, dot=(5, 7)))
    project.record(two=picture(TABLET, dot=(5, 7)))
    assert len(project.pngs("patch")) == 1
    assert project.expects(one=picture(PHONE, dot=(5, 7)), two=picture(TABLET, dot=(5, 7)))


def test_a_wholly_different_picture_gets_its_own_golden(project):
    project.record(phone=picture(PHONE), tablet=picture(TABLET, art=1))
    assert len(project.pngs("golden")) == len(project.pngs()) == 2


def test_below_scale_one_the_devices_own_pixels_are_kept(project):
    project.record(phone=picture(PHONE), tiny=picture(TINY))
    assert sorted(Image.open(path).size for path in project.pngs()) == [(28, 48), (48, 80)]
    assert project.expects(tiny=picture(TINY))


@pytest.mark.parametrize("screen", [TINY, (47, 200), (100, 79), (13, 21), (1, 1)])
def test_a_point_scaled_cell_below_scale_one_shares_the_golden(project, screen):
    pictures = {"phone": picture(PHONE), "small": point_scaled(screen)}
    project.record(**pictures)
    assert [Image.open(path).size for path in project.pngs()] == [(48, 80)]
    assert project.expects(**pictures)


def test_a_shrunk_golden_takes_a_patch_and_outlives_its_full_sized_cells(project):
    small = point_scaled(TINY)
    small.pixels[5, 9] = 0xFFFFFF
    project.record(phone=picture(PHONE))
    project.record(small=small)
    assert [Image.open(path).size for path in project.pngs()] == [(48, 80), (1, 1)]
    project.record(phone=picture(PHONE, art=1))
    assert project.expects(phone=picture(PHONE, art=1), small=small)


def test_a_change_on_every_device_replaces_the_golden(project):
    project.record(**everywhere())
    old = project.pngs()
    project.record(**everywhere(dot=(1, 1)))
    assert len(project.pngs()) == 1
    assert project.pngs() != old


def test_a_change_accepted_device_by_device_ends_as_one_png(project):
    project.record(**everywhere())
    for cell in project.check(**everywhere(dot=(1, 1))):
        project.accept([cell])
    assert len(project.pngs()) == 1
    assert project.expects(**everywhere(dot=(1, 1)))


def test_the_files_do_not_depend_on_the_order_of_the_cells(tmp_path):
    one, other = Project(tmp_path / "one"), Project(tmp_path / "other")
    pictures = everywhere("expand") | {"odd": picture(PHONE, "expand", dot=(2, 2))}
    one.accept(one.check(**pictures))
    other.accept(other.check(**pictures)[::-1])
    assert snapshot(one.baselines) == snapshot(other.baselines)


def test_each_distinct_picture_is_decoded_once_and_encoded_once(project, monkeypatch):
    calls = []

    def count(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: calls.append(name) or real(*args))

    count(png, "decode_png")
    count(png, "encode")
    project.record(**everywhere(), odd=picture(PHONE, dot=(2, 2)))
    assert sorted(calls) == ["decode_png"] * 2 + ["encode"] * 2
    calls.clear()
    assert project.expects(**everywhere())
    assert calls == ["decode_png"]


def test_decoded_goldens_are_dropped_past_the_budget(project, monkeypatch):
    monkeypatch.setattr(store, "_DECODED_PIXELS", 2 * 48 * 80)
    project.record(**{f"d{art}": picture(PHONE, art=art) for art in range(3)})
    scene = project.store()
    for art in range(3):
        scene.picture(key(f"d{art}"))
    for path in project.pngs():
        path.unlink()
    assert np.array_equal(scene.picture(key("d1")).pixels, picture(PHONE, art=1).pixels)
    with pytest.raises(store.Unreadable):
        scene.picture(key("d0"))


def test_changing_a_picture_does_not_change_the_next(project):
    project.record(exact=picture((96, 160)))
    scene = project.store()
    scene.picture(key("exact")).pixels[:] = 0
    assert np.array_equal(scene.picture(key("exact")).pixels, picture((96, 160)).pixels)


pictures = st.builds(
    picture,
    st.sampled_from([PHONE, TALL, TABLET, DESKTOP, TINY]) | st.tuples(*[st.integers(9, 300)] * 2),
    st.sampled_from(["fit", "fill", "expand", "integer", "stretch", "expand-then-stretch"]),
    art=st.integers(0, 1),
    bars=st.sampled_from([0, 0xFFFFFF]),
    exact=st.booleans(),
) | st.builds(point_scaled, st.sampled_from([TINY, (40, 70)]))
spots = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from([0, 0xFFFFFF])), max_size=2)
updates = st.dictionaries(st.sampled_from("abcde"), st.tuples(pictures, spots), min_size=1)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(updates, min_size=1, max_size=4))
def test_any_run_of_updates_is_lossless_and_leaves_other_cells_alone(tmp_path_factory, updates):
    project, expected = Project(tmp_path_factory.mktemp("project")), {}
    for update in updates:
        for shown, spots in update.values():
            for at, colour in spots:
                shown.pixels.flat[at % shown.pixels.size] = colour
        new = {device: shown for device, (shown, _) in update.items()}
        others = {key(d): project.store().fingerprint(key(d)) for d in expected if d not in new}
        project.record(**new)
        expected |= new
        scene = project.store()
        assert project.expects(**expected)
        assert {cell: scene.fingerprint(cell) for cell in others} == others
        used = {layer.file for entry in scene.entries.values() for layer in entry.layers}
        assert set(snapshot(project.folder)) == used | {"manifest.json"}

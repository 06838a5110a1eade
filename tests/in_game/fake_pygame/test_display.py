import gc
import weakref

import pygame
import pytest
from pygame import FULLSCREEN, RESIZABLE, SCALED

from harness.protocol.environment import UNPAINTED, Unsupported
from tests.in_game.fake_pygame.rig import (
    DESIGN,
    SCREEN,
    boot,
    names,
    red_area,
    rgb,
    screen,
    spare_byte,
    start,
)

WHOLE, FIT, TWICE = (0, 0, *SCREEN), (0, 75, 200, 150), (20, 90, 160, 120)


@pytest.mark.parametrize(
    ("size", "flags", "policy", "surface", "stage", "fixed"),
    [
        ((0, 0), 0, "fit", SCREEN, WHOLE, None),
        (SCREEN, 0, "fit", SCREEN, WHOLE, None),
        (DESIGN, FULLSCREEN, "fit", SCREEN, WHOLE, None),
        (DESIGN, RESIZABLE, "fit", SCREEN, None, None),
        (DESIGN, SCALED | FULLSCREEN, "integer", DESIGN, FIT, None),
        (DESIGN, SCALED | RESIZABLE, "fit", DESIGN, TWICE, None),
        ((400, 300), SCALED | RESIZABLE, "fit", (400, 300), FIT, None),
        (DESIGN, SCALED, "integer", DESIGN, TWICE, None),
        (DESIGN, SCALED, "stretch", DESIGN, FIT, None),
        (DESIGN, 0, "fit", DESIGN, FIT, DESIGN),
        (DESIGN, 0, "integer", DESIGN, TWICE, DESIGN),
        (DESIGN, 0, "stretch", DESIGN, WHOLE, DESIGN),
        (DESIGN, 0, "fill", DESIGN, (-100, 0, 400, 300), DESIGN),
        (DESIGN, 0, "screen", DESIGN, FIT, DESIGN),
        ((320, 240), 0, "integer", (320, 240), TWICE, (320, 240)),
    ],
)
def test_each_kind_of_window_lies_where_it_should(size, flags, policy, surface, stage, fixed):
    machine = start(size, flags, policy=policy)
    pygame.display.get_surface().fill("red")
    picture, stage = machine.capture(), stage or WHOLE
    assert machine.window().get_size() == surface
    assert (machine.shown.stage, machine.fixed_size) == (stage, fixed)
    assert red_area(picture) == picture.get_rect().clip(stage)
    assert (picture.get_size(), picture.get_pitch()) == (SCREEN, SCREEN[0] * 4)
    assert picture.get_masks() == (0xFF0000, 0xFF00, 0xFF, 0)


def test_questions_are_answered_for_the_device_and_noted():
    display = pygame.display
    for question, answer in [
        (lambda: (display.Info().current_w, display.Info().current_h), SCREEN),
        (lambda: display.get_desktop_sizes(), [SCREEN]),
        (lambda: display.list_modes(), [SCREEN]),
        (lambda: display.mode_ok((201, 300), FULLSCREEN), 0),
        (lambda: display.get_window_size(), SCREEN),
        (lambda: display.get_surface().get_size(), SCREEN),
    ]:
        machine = boot()
        machine.open()
        assert not machine.consulted
        assert question() == answer
        assert machine.consulted


def test_a_resizable_window_opens_as_asked_and_then_follows_the_screen():
    machine = boot()
    surface = pygame.display.set_mode(DESIGN, RESIZABLE)
    assert surface.get_size() == DESIGN
    events = names(pygame.event.get())
    assert {"WindowShown", "ActiveEvent", "VideoExpose", "WindowFocusGained"} <= set(events)
    assert {"VideoResize", "WindowResized", "WindowSizeChanged"} <= set(events)
    machine.resize(screen((300, 200)))
    assert surface.get_size() == SCREEN
    assert [event.size for event in pygame.event.get(pygame.VIDEORESIZE)] == [(300, 200)]
    assert surface.get_size() == (300, 200)
    assert surface.get_flags() & RESIZABLE


def test_only_a_set_mode_in_reply_keeps_its_size():
    boot()
    surface = pygame.display.set_mode(DESIGN, RESIZABLE)
    resizes = 0
    for _ in range(5):
        for event in pygame.event.get(pygame.VIDEORESIZE):
            resizes += 1
            pygame.display.set_mode((event.w, event.w * 3 // 4), RESIZABLE)
        pygame.display.flip()
    assert (resizes, surface.get_size()) == (1, (200, 150))
    pygame.display.set_mode(DESIGN, RESIZABLE)
    pygame.event.pump()
    assert surface.get_size() == SCREEN


def test_a_fixed_window_hears_nothing_of_a_resize():
    machine = start(DESIGN)
    machine.resize(screen((400, 240)))
    assert pygame.event.get() == []
    assert red_area(machine.capture()) == (40, 0, 320, 240)


def test_a_subsurface_from_before_a_resize_cannot_touch_the_new_pixels():
    machine = start(SCREEN, RESIZABLE)
    part = pygame.display.get_surface().subsurface(0, 0, 150, 150).subsurface(0, 0, 99, 99)
    for size in (300, 200), SCREEN:
        machine.resize(screen(size))
        pygame.event.pump()
        part.fill("red")
        assert not any(rgb(machine.capture()))


def test_toggling_full_screen_scales_a_fixed_window_and_back():
    machine = start(DESIGN, policy="stretch")
    pygame.display.toggle_fullscreen()
    assert pygame.display.is_fullscreen()
    assert (machine.fixed_size, red_area(machine.capture())) == (None, FIT)
    pygame.display.toggle_fullscreen()
    assert (machine.fixed_size, pygame.display.get_window_size()) == (DESIGN, DESIGN)


def test_the_screen_is_black_until_the_game_presents():
    machine = boot()
    surface = pygame.display.set_mode()
    surface.fill("red")
    assert machine.window() is None
    assert not any(rgb(machine.capture()))
    pygame.display.update()
    assert machine.capture() is surface


def test_vulkan_is_refused_and_remembered():
    machine = boot()
    with pytest.raises(Unsupported, match="Vulkan"):
        pygame.Window(vulkan=True)
    assert "Vulkan" in machine.refusal
    assert boot().refusal is None


def test_a_scene_inherits_nothing_from_the_one_before():
    for quits in (False, True, False):
        surface = boot().open()
        assert surface is pygame.display.get_surface()
        assert not any(rgb(surface))
        assert (surface.get_clip(), surface.get_colorkey()) == (WHOLE, None)
        assert pygame.event.get() == []
        surface.blit(pygame.Font(None, 40).render("x", True, "red").convert_alpha())
        surface.set_clip(0, 0, 5, 5)
        surface.set_colorkey("red")
        pygame.event.post(pygame.Event(pygame.QUIT))
        if quits:
            pygame.quit()


def test_a_scene_that_is_resized_gets_the_events():
    machine = boot()
    machine.open()
    machine.resize(screen((300, 200)))
    assert machine.open().get_size() == (300, 200)
    assert [event.size for event in pygame.event.get(pygame.VIDEORESIZE)] == [(300, 200)]


def test_pixels_are_marked_until_painted():
    machine = boot()
    surface = machine.open()
    surface.fill("black", (0, 0, 5, 5))
    assert [spare_byte(surface, (n, n)) == UNPAINTED for n in (4, 5)] == [False, True]
    surface.fill((1, 2, 3))
    machine.mark_unpainted()
    assert spare_byte(surface, (4, 4)) == spare_byte(surface, (199, 299)) == UNPAINTED
    assert surface.get_at((4, 4)) == (1, 2, 3, 255)


def test_the_mark_does_not_change_what_a_game_draws():
    def draw(marked):
        machine = boot()
        surface = machine.open()
        surface.fill((10, 200, 30))
        if marked:
            machine.mark_unpainted()
        veil = pygame.Surface(SCREEN, pygame.SRCALPHA)
        veil.fill((200, 0, 0, 100))
        keyed, faded, behind = surface.copy(), surface.copy(), veil.copy()
        keyed.set_colorkey((10, 200, 30))
        faded.set_alpha(90)
        behind.blits([(keyed, (0, 0)), (faded, (0, 50)), (surface, (0, 100))])
        behind.blit(surface, (50, 0), special_flags=pygame.BLEND_RGBA_MULT)
        copies = [behind, surface.convert_alpha(), pygame.transform.smoothscale(surface, DESIGN)]
        copies += [pygame.transform.rotozoom(surface, 10, 1), pygame.transform.rotate(surface, 10)]
        surface.blit(veil)
        pygame.draw.aacircle(surface, "blue", (50, 50), 20)
        return [pygame.image.tobytes(one, "RGBA") for one in (*copies, surface)]

    same = [a == b for a, b in zip(draw(marked=True), draw(marked=False), strict=True)]
    assert all(same)


def test_a_window_object_is_sized_and_shown_like_any_other():
    machine = boot()

    class Game(pygame.Window):
        pass

    window = Game("title", DESIGN, resizable=True)
    surface = window.get_surface()
    assert [event.window for event in pygame.event.get(pygame.WINDOWRESIZED)] == [window]
    assert window.size == surface.get_size() == SCREEN
    surface.blit(pygame.Surface((5, 5)).convert())
    window.flip()
    assert machine.capture() is surface
    window.destroy()
    assert machine.window() is None


def test_a_renderer_in_a_fixed_window_is_scaled_by_the_host():
    machine = boot()
    from pygame._sdl2 import Renderer, Texture, Window

    renderer = Renderer(Window(size=DESIGN), accelerated=1, vsync=True)
    renderer.logical_size = (8, 6)
    red = pygame.Surface((8, 6))
    red.fill("red")
    Texture.from_surface(renderer, red).draw()
    renderer.present()
    assert (red_area(machine.capture()), machine.fixed_size) == (FIT, DESIGN)
    assert red_area(renderer.to_surface()) == (0, 0, *DESIGN)
    assert renderer.logical_size == (8, 6)


def test_the_displays_renderer_colours_the_bars():
    machine = start(DESIGN, SCALED)
    from pygame._sdl2 import Renderer, Window

    window = Window.from_display_module()
    Renderer.from_window(window).draw_color = "blue"
    assert window.size == SCREEN
    assert machine.capture().get_at((0, 0)) == pygame.Color("blue")
    assert red_area(machine.capture()) == FIT


def test_renderers_can_outlive_pygame_and_a_boot():
    for _ in range(25):  # Until a new window lies where a dead one did.
        machine = boot()
        from pygame._sdl2 import Renderer, Window

        renderer = Renderer(Window(size=DESIGN, fullscreen=True))
        for size in SCREEN, (300, 200):
            machine.resize(screen(size))
            pygame.event.pump()
            renderer.draw_color = "red"
            renderer.clear()
            renderer.present()
            gc.collect()
            assert red_area(machine.capture()) == (0, 0, *size)
        pygame.quit()


def test_what_sdl_has_freed_is_never_collected():
    boot()
    from pygame._sdl2 import Renderer, Window

    window = Window(size=DESIGN)
    freed = weakref.ref(window), weakref.ref(Renderer(window))
    pygame.quit()
    del window
    boot()
    gc.collect()
    assert all(reference() is not None for reference in freed)

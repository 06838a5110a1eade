"""Labels are followed from an uploaded surface to wherever the frame shows them."""

import struct
import sys

import pygame
import pytest

from harness.screen_items import button_of, find, texts
from tests.in_game.fake_pygame.rig import boot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="OpenGL is drawn only on Linux")

SIZE, SCREEN, STAGE = (200, 160), (300, 400), (0, 80, 300, 240)
PLAY = pygame.Rect(10, 10, 90, 36)
VERTEX = """#version 330
in vec2 corner; out vec2 at;
void main() { gl_Position = vec4(corner, 0, 1); at = vec2(1 + corner.x, 1 - corner.y) / 2; }
"""
FRAGMENT = """#version 330
uniform sampler2D page; in vec2 at; out vec4 colour;
vec3 rgb(vec2 from) { return texture(page, from).bgr; }
void main() { colour = vec4(%s, 1); }
"""
PLAIN = "rgb(at)"
CURVED = "rgb(.5 + (at - .5) * (1 + .2 * dot(at - .5, at - .5))) * (.8 + .2 * sin(at.y * 400))"
OVER_WAVES = "mix(vec3(.3 + .2 * sin(at.x * 30), .2, at.y), rgb(at), texture(page, at).a)"


class Game:
    def __init__(self, shader=PLAIN, background="navy"):
        import moderngl

        self.machine = boot(SCREEN, design=SIZE, on_frame=lambda: None)
        self.machine.keep_presented()
        pygame.init()
        pygame.display.set_mode((0, 0), pygame.OPENGL)
        self.gl = gl = moderngl.create_context()
        program = gl.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT % shader)
        corners = gl.buffer(struct.pack("8f", -1, -1, 1, -1, -1, 1, 1, 1))
        self.quad = gl.vertex_array(program, corners, "corner", mode=gl.TRIANGLE_STRIP)
        self.texture = gl.texture(SIZE, 4)
        self.page, self.background = pygame.Surface(SIZE, pygame.SRCALPHA), background
        self.draw()

    def draw(self, second="Options"):
        font = pygame.font.Font(None, 28)
        self.page.fill(self.background)
        self.page.fill("darkred", PLAY)
        self.page.blit(font.render("Play", True, "white"), (30, 18))
        self.page.blit(font.render(second, True, "yellow"), (100, 120))

    def show(self, pixels=None):
        self.texture.write(self.page.get_view("1") if pixels is None else pixels)
        self.texture.use()
        self.gl.clear()
        self.gl.viewport = STAGE
        self.quad.render()
        return self.flip()

    def flip(self):
        pygame.display.flip()
        return self.machine.drawn()

    def ink(self, colour):
        mask = pygame.mask.from_threshold(self.machine.capture(), colour, (110, 110, 110))
        first, *others = mask.get_bounding_rects()
        return first.unionall(others)


@pytest.mark.parametrize("way", ["view", "buffer", "bytes", "flipped bytes", "flipped surface"])
def test_a_plain_copy_hides_nothing(way):
    game = Game("rgb(vec2(at.x, 1 - at.y))" if "flipped" in way else PLAIN)
    page, tobytes = game.page, pygame.image.tobytes
    pixels = {
        "view": lambda: page.get_view("1"),
        "buffer": page.get_buffer,
        "bytes": lambda: tobytes(page, "BGRA"),
        "flipped bytes": lambda: tobytes(page, "BGRA", True),
        "flipped surface": lambda: tobytes(pygame.transform.flip(page, False, True), "BGRA"),
    }
    drawn = game.show(pixels[way]())
    assert (texts(drawn), drawn.unseen) == (["Play", "Options"], set())
    play = find(drawn, "Play")
    assert button_of(drawn, play).bounds == (15, 95, 135, 54)
    assert (play.item.colour, play.item.size) == ((255, 255, 255), pytest.approx(28.5, abs=1))


@pytest.mark.parametrize(
    ("shader", "background"), [(CURVED, "navy"), (OVER_WAVES, (0, 0, 0, 0))], ids=["crt", "overlay"]
)
def test_labels_are_found_where_a_shader_puts_them(shader, background):
    game = Game(shader, background)
    drawn = game.show()
    assert (texts(drawn), drawn.unseen) == (["Play", "Options"], {"opengl"})
    for name, colour in (("Play", "white"), ("Options", "yellow")):
        label = find(drawn, name)
        assert pygame.Rect(label.bounds).center == pytest.approx(game.ink(colour).center, abs=3)
        assert label.item.colour is None
    assert button_of(drawn, find(drawn, "Play")).face is not None


def test_a_label_that_opengl_covers_is_not_listed():
    game = Game()
    game.show()
    game.gl.clear(0, 0.5, 0, viewport=(140, 90, 160, 60))
    drawn = game.flip()
    assert (texts(drawn), drawn.unseen) == (["Play"], {"opengl"})


def test_a_surface_that_is_not_shown_is_not_listed():
    drawn = Game("vec3(at, rgb(vec2(0)).b)").show()
    assert (drawn.items, drawn.unseen) == ((), {"opengl"})


def test_other_words_in_the_same_place_do_not_pass_for_a_label():
    game = Game(CURVED)
    game.draw("Credits")
    shown = pygame.image.tobytes(game.page, "BGRA")
    game.show(shown)
    game.draw()
    pygame.image.tobytes(game.page, "BGRA")
    assert texts(game.show(shown)) == ["Play"]


def test_a_texture_outlives_its_frame_and_a_kept_view_follows_its_surface():
    game = Game()
    view = game.page.get_view("1")
    game.show(view)
    assert texts(game.flip()) == ["Play", "Options"]
    game = Game()
    game.page = pygame.Surface(SIZE, pygame.SRCALPHA)
    view = game.page.get_buffer()
    game.show(view)
    game.page.fill("navy")
    game.page.fill("red", PLAY)
    drawn = game.show(view)
    assert (255, 0, 0) in [item.colour for item in drawn.items]


def write(words, at=None, background=None):
    """Upload a label by itself, and draw it with its top left corner `at`."""
    from OpenGL import GL

    label = pygame.font.Font(None, 28).render(words, True, "white", background)
    pixels = pygame.image.tobytes(label, "RGBA", True)
    if at:
        GL.glUseProgram(0)
        GL.glEnable(GL.GL_BLEND)
        GL.glBlendFunc(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glWindowPos2i(at[0], SCREEN[1] - at[1] - label.height)
        GL.glDrawPixels(*label.size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)


@pytest.mark.parametrize("background", [None, "darkred"])
def test_a_label_with_a_texture_of_its_own_is_found(background):
    game = Game()
    game.gl.clear(0, 0, 0.4)
    write("Start", (40, 90), background)
    drawn = game.flip()
    assert (texts(drawn), drawn.unseen) == (["Start"], {"opengl"})
    found = pygame.Rect(find(drawn, "Start").bounds)
    assert found.center == pytest.approx(game.ink("white").center, abs=2)


def test_textures_that_are_kept_but_not_drawn_are_not_listed():
    game = Game()
    game.gl.clear(0, 0, 0.4)
    game.gl.clear(1, 1, 1, viewport=(0, 0, 300, 100))
    for unseen in ("Play", "again", "Level F", "Quit"):
        write(unseen)
    write("Play again", (10, 10))
    write("Level E", (10, 60))
    assert texts(game.flip()) == ["Play again", "Level E"]


def test_a_counter_does_not_push_other_labels_out():
    game = Game()
    game.gl.clear()
    write("Start", (40, 90))
    for count in range(100, 400):
        write(str(count))
    assert texts(game.flip()) == ["Start"]

"""Games that draw with each OpenGL library, through every check."""

import sys

import pytest

from harness.runner import Game
from tests.runner.programs.games import PHONE, codes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="OpenGL is drawn only on Linux")

FILES = {
    "loop.py": """
        import menu, pygame

        def run(start, flags=pygame.FULLSCREEN, unscaled=menu.unscaled):
            pygame.init()
            pygame.display.set_mode(menu.SIZE, pygame.OPENGL | pygame.DOUBLEBUF | flags)
            show = start()
            while True:
                events = pygame.event.get(pygame.MOUSEBUTTONDOWN)
                window = pygame.Surface(pygame.display.get_window_size())
                for event in events:
                    menu.press(unscaled(event.pos, window))
                menu.show(window)
                show(window.size, pygame.image.tobytes(window, "RGBA", True))
                pygame.display.flip()
    """,
    "drawers.py": """
        import menu, pygame

        def with_moderngl():
            import moderngl
            gl = moderngl.create_context()
            def show(size, pixels):
                gl.copy_framebuffer(gl.screen, gl.framebuffer(gl.texture(size, 4, pixels)))
            return show

        def with_pyopengl():
            from OpenGL import GL
            def show(size, pixels):
                GL.glWindowPos2i(0, 0)
                GL.glDrawPixels(*size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)
            return show

        def with_zengl():
            import zengl
            gl = zengl.context()
            def show(size, pixels):
                gl.new_frame()
                gl.image(size, "rgba8unorm", pixels).blit()
                gl.end_frame()
            return show

        def without_bars():
            from OpenGL import GL
            GL.glEnable(GL.GL_SCISSOR_TEST)
            GL.glScissor(*menu.stage(pygame.Surface(pygame.display.get_window_size())))
            return with_pyopengl()
    """,
    "a_moderngl.py": "import loop, drawers; loop.run(drawers.with_moderngl)",
    "a_pyopengl.py": "import loop, drawers; loop.run(drawers.with_pyopengl, loop.pygame.RESIZABLE)",
    "a_zengl.py": "import loop, drawers; loop.run(drawers.with_zengl, loop.pygame.SCALED)",
    "unscaled.py": "import loop, drawers; loop.run(drawers.with_moderngl, unscaled=lambda p, _: p)",
    "no_bars.py": "import loop, drawers; loop.run(drawers.without_bars)",
    "swallows.py": """
        import menu, pygame
        try:
            menu.run(menu.SIZE, pygame.OPENGL)
        except BaseException:
            pass
    """,
    "scenes/all.py": """
        for name in ("a_moderngl", "a_pyopengl", "a_zengl", "unscaled", "no_bars"):
            globals()[name] = game(f"{name}.py")
        no_driver = game("swallows.py", env={"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"})

        import drawers, menu, pygame
        from harness import Scene

        class Page(Scene):
            design = menu.SIZE
            def setup(self):
                pygame.display.set_mode((0, 0), pygame.OPENGL)
                self.show = drawers.with_moderngl()
            def draw(self, surface):
                window = pygame.Surface(surface.size)
                menu.show(window)
                self.show(window.size, pygame.image.tobytes(window, "RGBA", True))
    """,
}


@pytest.mark.parametrize("id", ["a_moderngl", "a_pyopengl", "a_zengl"])
def test_a_correct_game_passes_every_check(check, id):
    result = check(id)
    assert result.findings == []
    assert not {"probes", "misplaced"} & set(result.not_checked)
    assert (result.layout.size, result.layout.stage) == (PHONE, (0, 60, 300, 400))


@pytest.mark.parametrize(("id", "code"), [("unscaled", "tap-missed"), ("no_bars", "bars-dirty")])
def test_a_fault_is_found(check, id, code):
    assert code in codes(check(id))


def test_a_scene_shows_what_it_draws_with_opengl(games):
    game = Game(games.runner, games.scenes["page"], games.devices["phone"])
    assert game.frame()[360, 150] & 0xFFFFFF == 0xFFA500


def test_the_renderer_is_among_the_libraries_that_a_baseline_records(games):
    libraries = Game(games.runner, games.scenes["a_zengl"], games.devices["phone"]).view.libraries
    assert "Mesa" in libraries
    assert "llvmpipe" in libraries


def test_with_no_driver_the_remedy_is_given_even_if_the_game_swallows_it(check):
    (finding,) = check("no_driver").findings
    assert finding.code == "crashed"
    assert "sudo apt-get install libegl1" in finding.message

"""Each way of starting a game, opening a window and running a loop, through every check."""

from importlib.util import find_spec

import pytest

from harness.playing import Playing
from tests.runner.programs.games import PHONE, codes

WINDOWS = {
    "desktop_sized": "import menu; menu.run((0, 0))",
    "fullscreen": "import menu, pygame; menu.run((0, 0), pygame.FULLSCREEN)",
    "scaled": "import menu, pygame; menu.run(menu.SIZE, pygame.SCALED)",
    "scaled_full": "import menu, pygame as pg; menu.run(menu.SIZE, pg.SCALED | pg.FULLSCREEN)",
    "resizable": "import menu, pygame; menu.run(menu.SIZE, pygame.RESIZABLE)",
    "info": """
        import menu, pygame
        pygame.init()
        info = pygame.display.Info()
        menu.run((info.current_w, info.current_h))
    """,
    "window": """
        import menu, pygame
        pygame.init()
        window = pygame.Window("Game", menu.SIZE, resizable=True)
        while True:
            for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
                menu.press(menu.unscaled(event.pos, window.get_surface()))
            menu.show(window.get_surface())
            window.flip()
    """,
    "logical_size": """
        import menu, pygame
        from pygame._sdl2.video import Renderer, Texture
        pygame.init()
        renderer = Renderer(pygame.Window("Game", menu.SIZE, fullscreen_desktop=True))
        renderer.logical_size = menu.SIZE
        while True:
            for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
                menu.press(event.pos)
            renderer.clear()
            Texture.from_surface(renderer, menu.page()).draw()
            renderer.present()
    """,
    "asynchronous": """
        import asyncio, menu, pygame
        async def main():
            pygame.init()
            screen = pygame.display.set_mode((0, 0))
            while True:
                menu.frame(screen, pygame.event.get())
                await asyncio.sleep(0)
        asyncio.run(main())
    """,
    "waiting": """
        import menu, pygame
        pygame.init()
        screen = pygame.display.set_mode((0, 0))
        menu.frame(screen, [])
        while True:
            menu.frame(screen, [pygame.event.wait()])
    """,
    "fingers": """
        import menu, pygame
        pygame.init()
        screen = pygame.display.set_mode((0, 0))
        while True:
            for event in pygame.event.get(pygame.FINGERDOWN):
                menu.press(menu.unscaled((event.x * screen.width, event.y * screen.height), screen))
            menu.frame(screen, [])
    """,
}
LIBRARIES = {
    "with_pygame_gui": """
        import menu, pygame, pygame_gui
        pygame.init()
        screen = pygame.display.set_mode(menu.SIZE, pygame.SCALED)
        manager = pygame_gui.UIManager(menu.SIZE)
        pygame_gui.elements.UIButton(menu.PLAY, "Play", manager)
        while True:
            for event in pygame.event.get():
                manager.process_events(event)
                menu.playing |= event.type == pygame_gui.UI_BUTTON_PRESSED
            manager.update(1 / 60)
            screen.blit(menu.page())
            manager.draw_ui(screen)
            pygame.display.flip()
    """,
    "with_pygame_menu": """
        import menu, pygame, pygame_menu
        pygame.init()
        screen = pygame.display.set_mode(menu.SIZE, pygame.SCALED)
        theme = pygame_menu.Theme(background_color=(0, 0, 0, 0), title=False)
        ui = pygame_menu.Menu("", *menu.SIZE, theme=theme, center_content=False, overflow=False)
        button = ui.add.button("Play", menu.press, menu.PLAY.center, padding=0)
        button.resize(*menu.PLAY.size)
        button.translate(0, menu.PLAY.y - button.get_rect(to_real_position=True).y)
        ui.mainloop(screen, lambda: screen.blit(menu.page()))
    """,
}
FILES = {
    **{f"{name}.py": source for name, source in (WINDOWS | LIBRARIES).items()},
    "fixed.py": "import menu; menu.run(menu.SIZE)",
    "stubborn.py": """
        import menu, pygame
        pygame.init()
        screen = pygame.display.set_mode(menu.SIZE, pygame.RESIZABLE)
        while True:
            if pygame.event.get(pygame.VIDEORESIZE):
                screen = pygame.display.set_mode(menu.SIZE, pygame.RESIZABLE)
            menu.frame(screen, pygame.event.get())
    """,
    "zero.py": """
        import menu
        WIDTH, HEIGHT = menu.SIZE
        def draw():
            screen.blit(menu.page(), (0, 0))
        def on_mouse_down(pos):
            menu.press(pos)
    """,
    "zero_go.py": """
        import menu, pgzrun
        WIDTH, HEIGHT = menu.SIZE
        def draw():
            screen.blit(menu.page(), (0, 0))
        def on_mouse_down(pos):
            menu.press(pos)
        pgzrun.go()
    """,
    "vulkan.py": """
        import menu, pygame
        try:
            pygame.Window(vulkan=True)
        except Exception:
            menu.run(menu.SIZE)
    """,
    "unscaled_input.py": """
        import menu
        menu.unscaled = lambda point, screen: point
        menu.run((0, 0))
    """,
    "tidy.py": """
        import menu, pygame
        try:
            menu.run((0, 0), press=lambda point: menu.PLAY.collidepoint(point) and 1 / 0)
        finally:
            pygame.quit()
    """,
    "untidy.py": """
        import menu, pygame
        menu.run((0, 0), press=lambda point: menu.PLAY.collidepoint(point) and pygame.quit())
    """,
    "tools/note.txt": "from tools",
    "kit/note.txt": "from kit",
    "kit/__init__.py": "",
    "board/token.py": "COLOUR = 'red'",
    "board/main.py": "import menu, token; print(token.COLOUR); menu.run((0, 0))",
    "kit/__main__.py": """
        import os, sys, menu
        print(__name__, sys.argv[1:], open("note.txt").read(), os.getenv("LEVEL"), menu.playing)
        menu.run((0, 0))
    """,
    "scenes/all.py": "".join(
        f'{name} = game("{name}.py")\n'
        for name in (
            *WINDOWS,
            *LIBRARIES,
            *("fixed", "stubborn", "zero_go", "vulkan", "unscaled_input", "tidy", "untidy"),
        )
    )
    + """
zero = game(module="pgzero", args=["zero.py"])
board = game("board/main.py")
script = game("kit/__main__.py")
module = game(module="kit", cwd="tools", args=["--mode", "two words"], env={"LEVEL": "3"})

def skip_the_menu():
    import menu
    menu.playing = True

hooked = game("kit/__main__.py", setup=skip_the_menu)
""",
}

needs_pgzero = pytest.mark.skipif(not find_spec("pgzero"), reason="pgzero is not installed")


def assert_shown_and_tapped(result):
    assert not {"probes", "misplaced", "tap-wrong"} & set(result.not_checked)
    assert (result.layout.size, result.layout.stage) == (PHONE, (0, 60, 300, 400))
    assert [probe.answered for probe in result.probes if probe.expected] == [("play",)] * 5


@pytest.mark.parametrize("id", [*WINDOWS, *LIBRARIES])
def test_a_game_that_follows_the_screen_passes_every_check(check, id):
    result = check(id)
    assert result.findings == []
    assert_shown_and_tapped(result)


@pytest.mark.parametrize(
    "id",
    ["fixed", "stubborn", *(pytest.param(id, marks=needs_pgzero) for id in ("zero", "zero_go"))],
)
def test_a_window_of_its_own_size_is_scaled_with_a_warning(check, id):
    result = check(id)
    assert (result.status, codes(result)) == ("passed", ["ignores-screen"])
    assert_shown_and_tapped(result)


def test_the_same_checks_catch_input_that_is_not_scaled(check):
    assert "tap-missed" in codes(check("unscaled_input"))


def test_vulkan_is_refused_even_if_the_game_falls_back(check):
    (finding,) = check("vulkan").findings
    assert finding.code == "crashed"
    assert "Vulkan window, which cannot be drawn" in finding.message


def test_a_crash_is_not_hidden_by_the_games_own_tidying_up(check):
    (finding,) = check("tidy").findings
    assert (finding.code, "ZeroDivisionError" in finding.message) == ("crashed", True)


def test_tripping_over_its_own_quit_is_no_crash(check):
    assert check("untidy").findings == []


@pytest.mark.parametrize(
    ("id", "printed"),
    [
        ("script", "__main__ [] from kit None False"),
        ("module", "__main__ ['--mode', 'two words'] from tools 3 False"),
        ("hooked", "__main__ [] from kit None True"),
    ],
)
def test_arguments_folder_environment_and_setup_reach_the_game(games, id, printed):
    assert Playing(games.runner, games.scenes[id], games.devices["phone"]).output == f"{printed}\n"


def test_a_games_module_wins_over_one_of_pythons_that_the_harness_has_loaded(games):
    assert Playing(games.runner, games.scenes["board"], games.devices["phone"]).output == "red\n"

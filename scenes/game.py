"""A whole game with its own main loop, checked as it is. Taps lead from screen to screen."""

from harness import Program, Target, tap, wait


def column(*names):
    return [Target(name, (90, 480 + 84 * row, 300, 68)) for row, name in enumerate(names)]


game_title = Program(
    "scenes/_game/main.py",
    design=(480, 800),
    policy="fit",
    targets=column("play", "options", "quit"),
)
game_options = game_title.then(tap("options"), wait(2), targets=column("wind", "sail", "back"))
game_play = game_title.then(
    tap("play"),
    wait(15),
    targets=[
        Target("menu", (336, 48, 120, 68)),
        Target("left", (24, 684, 140, 68)),
        Target("right", (316, 684, 140, 68)),
    ],
)

"""Any of the games, as a Scene or as a Program."""

from harness import Program, Scene, Target

from . import assemble


def scene(names, design, **settings):
    game = assemble(names)

    class Hosted(Scene):
        def setup(self):
            self.game = game(design)
            self.game.resize(self.screen.size)

        def update(self, dt):
            self.game.update()

        def draw(self, surface):
            self.game.draw(surface)

        def handle(self, event):
            return self.game.handle(event)

        def targets(self):
            return _targets(self.game)

    return type("Case", (Hosted,), {"design": design, "policy": game.policy, **settings})


def program(names, design, **settings):
    game = assemble(names)

    def targets(screen):
        laid_out = game(design)
        laid_out.resize(screen.size)
        return _targets(laid_out)

    usual = {"design": design, "policy": game.policy, "targets": targets, "frames": 3}
    return Program(module="games", args=[*design, *names], **usual | settings)


def _targets(game):
    return [Target(name, rect) for name, rect in game.buttons.items()]

"""The pad as a Scene and as a Program, and each after steps."""

from pad import DESIGN, Pad

from harness import Program, Scene, Target, drag, key, resize, rotate, tap, text, wait


class AsScene(Scene):
    design = DESIGN

    def setup(self):
        self.pad = Pad()

    def update(self, dt):
        self.pad.update()

    def draw(self, surface):
        self.pad.draw(surface)

    def targets(self):
        return [Target("box", self.pad.box)]

    def handle(self, event):
        return self.pad.handle(event, self.screen.size)


as_program = Program("pad.py", design=DESIGN, frames=1, targets=[Target("box", (20, 70, 60, 50))])

STEPS = tap("box"), drag("box", (60, 150), 2), key("right", 5), text("a"), wait(2)
scene_moved = AsScene.then(*STEPS[:2]).then(*STEPS[2:], resize(0.5, 1), resize(), rotate())
program_moved = as_program.then(*STEPS[:2]).then(*STEPS[2:], resize(0.5, 1), resize(), rotate())

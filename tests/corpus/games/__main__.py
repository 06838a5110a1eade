"""Play one of them: python -m games 240 320 flaws.Gone twins.Animated"""

import sys

from games import assemble

width, height, *names = sys.argv[1:]
assemble(names)((int(width), int(height))).run()

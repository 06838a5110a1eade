"""Do taps land? Each probe starts where a target is drawn, and the game answers it."""

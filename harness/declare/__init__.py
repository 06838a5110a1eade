"""What a user declares: scenes, steps and settings, and the checks on them."""

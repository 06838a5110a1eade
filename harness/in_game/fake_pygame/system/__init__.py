"""What differs between computers, made the same: fonts, randomness, locale and SDL's settings."""

"""Judging a Program's taps from outside, by what each one shows and does. Start at `setup`."""

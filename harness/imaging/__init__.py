"""Pure functions of pixels: mapping a frame back, comparing it, and finding its place."""

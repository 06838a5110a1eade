"""`harness play --record`: from what a person did in the window to scenes that do it again."""

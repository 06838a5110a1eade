"""One run of the matrix. `harness check` makes all of it, and the pytest plugin uses its parts."""

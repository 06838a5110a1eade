"""Small things that every layer uses: errors, limits, safe names, locks and TOML."""

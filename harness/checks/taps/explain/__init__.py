"""From probes that failed to findings that name the likely mistake. Start at `findings`."""

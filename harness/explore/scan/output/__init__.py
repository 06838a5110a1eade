"""What a scan shows: its lines in the terminal, its map and its contact sheet."""

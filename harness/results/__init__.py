"""What a run found, as values, and the folder that holds them."""

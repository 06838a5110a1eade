"""A user's project: its folders, its scenes and its matrix of cells."""

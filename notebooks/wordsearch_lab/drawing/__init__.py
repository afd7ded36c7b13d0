"""Pictures of grids: one description, one look, and a renderer for each medium."""

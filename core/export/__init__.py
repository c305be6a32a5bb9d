"""A tree as text that other programs run, draw or read."""

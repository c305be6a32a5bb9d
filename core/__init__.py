"""The decision tree engine: NumPy and Numba only, with no web and no files."""

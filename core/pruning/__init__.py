"""Pruning methods, one a module: a tree goes in, and its cuts and their reasons come out."""

"""Checks the engine against stored outputs of other tools."""

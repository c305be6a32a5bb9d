"""Thin handlers. The `router` of every module here is part of the application."""

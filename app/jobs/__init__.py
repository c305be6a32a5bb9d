"""Computation off the event loop: lanes, deadlines, progress and a shared cache."""

from .job import Job, Workshop

__all__ = ["Job", "Workshop"]

"""Computation off the event loop: lanes, deadlines, progress and a shared cache."""

from .job import Dropped, Job, Workshop

__all__ = ["Dropped", "Job", "Workshop"]

"""Why a node was split as it was: its candidates, their curves and their arithmetic."""

from .answer import Explanation, SplitTest
from .explanation import explain, of_empty_branch
from .replay import Search, replay

__all__ = ["Explanation", "Search", "SplitTest", "explain", "of_empty_branch", "replay"]

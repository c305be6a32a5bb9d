"""From a request's spec to the tree that it names, each stage cached. Nothing here knows HTTP."""

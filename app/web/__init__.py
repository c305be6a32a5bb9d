"""HTTP itself: what a request passes, what a route is handed, and how files and failures go out."""

"""Trees and rows in the shapes that the page and downloads need. Nothing here knows HTTP."""

"""The cartlens web service: uploads, the HTTP API and the page."""

__version__ = "0.1.0"

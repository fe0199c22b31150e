"""The HTTP endpoint and the browser page."""

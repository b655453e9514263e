"""The static site: what writes it, and what answers the web table in the browser."""

"""Who sees what: audiences, markers, redaction, and what can be worked out from a view alone."""

"""Tasks that take several parts: what the app and the command line both do."""

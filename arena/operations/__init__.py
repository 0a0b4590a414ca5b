"""Keeping a site running: its health, metrics, schema, retention and backups."""

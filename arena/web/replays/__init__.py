"""Replays, and the screen for an event."""

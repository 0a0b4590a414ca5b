"""Competitions: their settings, organisers and entrants."""

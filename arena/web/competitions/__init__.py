"""Competitions in the browser, for entrants and organisers."""

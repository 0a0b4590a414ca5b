"""Unrated matches that people ask for: trying code, challenges and comparisons."""

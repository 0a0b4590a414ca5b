"""Challenges and comparisons."""

"""Standings, results, grades and sources as files."""

"""Elo, matchmaking and sequential tests as plain functions. Nothing here loads Django."""

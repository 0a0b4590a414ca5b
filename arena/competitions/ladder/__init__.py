"""Keeping every open ladder playing, until its order is settled."""

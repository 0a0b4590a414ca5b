"""Misbehaving bots, each with its verdict. `python -m tests.bots.corpus` tries them on a host."""

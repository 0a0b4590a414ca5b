"""Trains the `expert` house bots by reinforcement learning. See docs/house-bots.md."""

"""Trains the `master` house bots by reinforcement learning. See docs/house-bots.md."""

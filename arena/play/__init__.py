"""A person plays one game against bots, which take their turns on workers."""

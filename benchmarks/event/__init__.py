"""A large event: its spectators, its organiser's work, and the estimate of its finals."""

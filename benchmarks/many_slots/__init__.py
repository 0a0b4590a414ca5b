"""A large event on many worker slots, with bots that sleep in place of computing."""

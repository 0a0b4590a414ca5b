"""A competition's own pages: finding, setting up and joining it."""

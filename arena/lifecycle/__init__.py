"""A competition's course through its stages: what starts and stops it, and what holds it up."""

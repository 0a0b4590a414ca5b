"""Open and practice ladders: what they play next, and who leads."""

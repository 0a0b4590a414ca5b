"""The pages of bots and their versions."""

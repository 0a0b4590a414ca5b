"""The pages of bots and their versions, and the editor."""

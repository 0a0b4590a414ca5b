"""What every game's `master` shares. The game's own folder adds positions, features and weights.

In the bot both lie in one package, beside `bot.py`, so their imports of each other are relative.
"""

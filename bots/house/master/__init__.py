"""What every game's `master` shares. Its own folder adds the rest, and the weights.

In the bot both lie in one package, beside `bot.py`, so their imports of each other are relative.
"""

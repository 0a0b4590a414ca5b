"""Games played by hand: a person against bots, whose turns are matches in the queue."""

"""Pages on which a person plays against bots."""

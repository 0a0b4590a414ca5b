"""Reviews of a bot's decisions, or a person's, in games that were played on the site."""

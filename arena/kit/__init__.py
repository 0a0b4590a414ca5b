"""The kit: the local commands and the site's plug-in games, as wheels that the site makes."""

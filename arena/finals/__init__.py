"""From frozen entries to final standings: formats, rounds, rulings and the archive."""

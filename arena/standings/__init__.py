"""Each pool's ratings and statistics, kept up to date from its finished matches."""

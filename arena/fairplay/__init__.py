"""Evidence for an organiser to weigh: similar code, and results that ratings do not explain."""

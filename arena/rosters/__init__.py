"""Class lists: reading them as spreadsheets save them, and tying rows to accounts."""

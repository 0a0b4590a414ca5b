"""Matches: the queue that workers claim them from, and their stored results.

The database is the truth and a message is only a nudge, so a lost or repeated message is harmless.
"""

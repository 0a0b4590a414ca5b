"""Breaks a busy site in every way that it claims to survive, and then audits its database."""

LEASE_SECONDS = 4

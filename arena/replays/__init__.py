"""The replay viewer: frames made from records, and the scripts that show them. No Django."""

"""A finished competition as one zip file, from which anyone can check its result.

Only `writing`, `parts` and `keeping` load Django.
"""

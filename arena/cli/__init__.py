"""The `arena` command. Its modules are thin, and import Django only inside a command."""


def own_version() -> str:
    """Without the part that tells one kit from another."""
    from importlib.metadata import version  # Slow to import, and few commands need it.

    return version("botarena").partition("+")[0]

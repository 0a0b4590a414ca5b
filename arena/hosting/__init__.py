"""Starting the parts of a site as processes: web server, worker and scheduler."""

import os


def setup_django() -> None:
    """Loads the settings, which raises `BadSetting` for a variable with a bad value."""
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "arena.settings"
    # The matrices are small, and the cores are for matches.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    django.setup()

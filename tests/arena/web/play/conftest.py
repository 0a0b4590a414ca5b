from tests.arena.web.tabs import tab  # noqa: F401 (a fixture)

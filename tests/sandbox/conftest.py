from tests.bots.conftest import confined, referee_with

__all__ = ["confined", "referee_with"]

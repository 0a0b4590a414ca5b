"""What follows from a competition's master seed. Archives depend on these labels for ever."""

import hashlib
import hmac
from collections.abc import Iterable


def commitment(master: bytes) -> str:
    return hashlib.sha256(master).hexdigest()


def match_seed(master: bytes, round_number: int, table_number: int, begun_again: int = 0) -> bytes:
    """Finals that begin again get new deals: entrants may have seen the first, and may upload."""
    attempt = f"/again/{begun_again}" if begun_again else ""
    return _derive(master, f"match/{round_number}/{table_number}{attempt}")


def by_lot(master: bytes, occasion: str, numbers: Iterable[int]) -> list[int]:
    """The numbers in an order that nobody can foresee without the seed."""
    return sorted(numbers, key=lambda number: _derive(master, f"lot/{occasion}/{number}"))


def _derive(master: bytes, label: str) -> bytes:
    return hmac.digest(master, label.encode(), "sha256")

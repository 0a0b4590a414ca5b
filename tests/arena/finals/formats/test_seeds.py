import hashlib
import hmac

from arena.competitions import seeds

MASTER = bytes(range(32))


def test_a_match_seed_is_the_documented_keyed_hash():
    assert seeds.match_seed(MASTER, 2, 11) == hmac.digest(MASTER, b"match/2/11", hashlib.sha256)


def test_no_two_tables_share_a_seed():
    assert len({seeds.match_seed(MASTER, r, t) for r in range(1, 13) for t in range(1, 13)}) == 144

"""What tokens and invitations share: a secret that is stored as a hash, and a label."""

import hashlib

from arena.accounts.models import LONGEST_LABEL
from arena.errors import Refused


def digest_of(key: str) -> str:
    # Keys are long and random, so a slow, salted hash would add nothing.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def clean_label(name: str) -> str:
    name = " ".join(name.split())
    if not (1 <= len(name) <= LONGEST_LABEL and name.isprintable()):
        raise Refused(f"The name needs 1 to {LONGEST_LABEL} visible characters.")
    return name

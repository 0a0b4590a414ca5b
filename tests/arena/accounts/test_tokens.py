import pytest

from arena.accounts import tokens
from arena.accounts.models import Token
from arena.errors import Refused, TooMany


def test_a_key_signs_in_its_owner_but_is_not_stored(owner):
    _, key = tokens.create_token(owner, "laptop")
    assert tokens.authenticate(key).user == owner
    assert key not in str(list(Token.objects.values()))


def test_what_is_stored_does_not_work_as_a_key(owner):
    token, _ = tokens.create_token(owner, "laptop")
    for guess in (token.digest, token.prefix, "", "\0", "\ud800"):
        assert tokens.authenticate(guess) is None


def test_revoking_one_token_leaves_the_others(owner):
    token, key = tokens.create_token(owner, "laptop")
    _, other_key = tokens.create_token(owner, "desktop")
    tokens.revoke(token)
    assert tokens.authenticate(key) is None
    assert tokens.authenticate(other_key).name == "desktop"


def test_the_key_of_a_deactivated_account_stops_working(owner):
    _, key = tokens.create_token(owner, "laptop")
    owner.is_active = False
    owner.save()
    assert tokens.authenticate(key) is None


def test_use_is_noted_without_a_write_on_every_request(owner, django_assert_num_queries):
    _, key = tokens.create_token(owner, "laptop")
    tokens.authenticate(key)
    with django_assert_num_queries(1):
        assert tokens.authenticate(key).last_used_at is not None


@pytest.mark.parametrize("name", [" ", "a\0b", "\ud800", "x" * 61])
def test_a_token_needs_a_readable_name(owner, name):
    with pytest.raises(Refused, match="visible characters"):
        tokens.create_token(owner, name)


def test_an_account_has_a_limited_number_of_tokens(owner):
    for _ in range(tokens.MOST_TOKENS):
        tokens.create_token(owner, "script")
    with pytest.raises(TooMany, match="Revoke one"):
        tokens.create_token(owner, "script")

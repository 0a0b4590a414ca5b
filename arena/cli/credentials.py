"""Which site the commands talk to, and the token for it."""

import os
import tempfile
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import msgspec

from arena.cli.output import BadInput


class Default(msgspec.Struct, frozen=True):
    """The competition that bots of this game go to, unless another is named."""

    competition: str
    game: str


class Login(msgspec.Struct, frozen=True):
    url: str
    token: str
    format: Literal[1] = 1
    default: Default | None = None

    def competition_for(self, game: str) -> str | None:
        return self.default.competition if self.default and self.default.game == game else None


def login_file() -> Path:
    folder = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    return Path(folder).expanduser() / "botarena" / "login.json"


def site_address(text: str) -> str:
    """The scheme and host of an address, which may be that of any page of the site."""
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        # Sites behind a proxy use HTTPS on its usual port, and `arena up` names a port.
        scheme = url.scheme or ("http" if url.port else "https")
        usable = scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in url.netloc or " " in url.netloc or not text.isprintable():
        raise BadInput(f"{text!r} is not a site's address, such as https://arena.example.org")
    return f"{scheme}://{url.netloc}"


def clean_token(text: str) -> str:
    token = text.strip().removeprefix("Token ").strip()
    if not token or not (token.isascii() and token.isprintable()) or " " in token:
        raise BadInput("That is not an API token. Copy the whole of it from your account page.")
    return token


def load() -> Login:
    url, token = os.environ.get("ARENA_SITE"), os.environ.get("ARENA_TOKEN")
    if url and token:
        return Login(site_address(url), clean_token(token))
    if url or token:
        raise BadInput("Set both ARENA_SITE and ARENA_TOKEN, or neither.")
    return _read()


def saved() -> Login | None:
    """For what can do without one."""
    try:
        return _read()
    except (BadInput, OSError):
        return None


def _read() -> Login:
    try:
        kept = msgspec.json.decode(login_file().read_bytes(), type=Login)
    except FileNotFoundError:
        raise BadInput("You are not logged in. Run `arena login URL` first.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise BadInput(f"{login_file()} is damaged. Run `arena login URL` again.") from None
    return Login(site_address(kept.url), clean_token(kept.token), default=kept.default)


def save(login: Login) -> None:
    path = login_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is readable by its owner alone from the moment it exists.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(msgspec.json.encode(login))
    Path(draft.name).replace(path)

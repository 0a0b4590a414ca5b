"""Which proxy, if any, leads to a site.

httpx would read the variables itself, but it fails on values that curl accepts, even on those
that have no bearing on the site, and its errors can show a password.
"""

import contextlib
import ipaddress
import os
import re
import urllib.request
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx

from arena.cli.output import BadInput

_SCHEMES = ("http", "https", "socks5", "socks5h")
_PORTS = {"http": 80, "https": 443}
# `set NAME="value"` in cmd.exe keeps the quotes.
_PADDING = " \t\"'"


@dataclass(frozen=True)
class Proxy:
    url: httpx.URL
    source: str
    """Where it is set. Messages name this, since the address may hold a password."""


def proxy_for(site: httpx.URL) -> Proxy | None:
    settings = urllib.request.getproxies()
    kinds = [kind for kind in (site.scheme, "all") if settings.get(kind, "").strip(_PADDING)]
    exempt = re.split(r"[,;\s]+", settings.get("no", "").strip(_PADDING))
    if not kinds or any(_covers(entry, site) for entry in exempt):
        return None
    value = settings[kinds[0]]
    variables = [
        name
        for name in os.environ
        if (name.lower(), os.environ[name]) == (f"{kinds[0]}_proxy", value)
    ]
    # The settings of Windows and macOS have exceptions of their own.
    if not variables and urllib.request.proxy_bypass(site.host):
        return None
    source = max(variables, default="the system's settings")
    return Proxy(_address(value.strip(_PADDING), source), source)


def _covers(entry: str, site: httpx.URL) -> bool:
    """Whether an entry of NO_PROXY names the site. One that means nothing names none."""
    if entry == "*":
        return True
    with contextlib.suppress(ValueError):
        bare = re.sub(r"^\[(.*)](?!:)", r"\1", entry)
        return ipaddress.ip_address(site.host) in ipaddress.ip_network(bare, strict=False)
    with contextlib.suppress(ValueError):
        named = urlsplit(entry if "://" in entry else f"//{entry}")
        domain = (named.hostname or "").strip("*.")
        return (
            f".{site.host.rstrip('.')}".endswith(f".{domain}")
            and named.port in (None, site.port or _PORTS[site.scheme])
            and named.scheme in ("", "all", site.scheme)
        )
    return False


def _address(text: str, source: str) -> httpx.URL:
    # GNOME writes socks:// for SOCKS 5.
    text = re.sub("(?i)^socks://", "socks5://", text if "://" in text else f"http://{text}")
    with contextlib.suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text)
        if url.scheme in ("socks4", "socks4a"):
            raise BadInput(
                f"The proxy in {source} is SOCKS 4, which arena cannot use. Most such proxies "
                "also speak SOCKS 5: try socks5:// in its address."
            )
        # A / or # in a password ends the host early, and the real one comes after it.
        is_whole = "@" not in f"{url.raw_path.decode()}{url.fragment}"
        if url.scheme in _SCHEMES and url.host and is_whole and 0 < (url.port or 1) < 2**16:
            return url
    raise BadInput(
        f"The proxy in {source} is not an address such as http://proxy.example.org:3128 or "
        "socks5://localhost:1080. Percent-encode special characters in a password."
    )

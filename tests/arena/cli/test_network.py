"""Reaching a site through proxies, and trusting its certificate."""

import os
import shutil
import socket
import subprocess
import urllib.request

import certifi
import httpx
import pytest

from arena.cli import client
from arena.cli.proxies import proxy_for
from tests.arena.cli.proxies import HttpProxy, Silent, Site, SocksProxy, serving
from tests.arena.hosting.loopback import self_signed


@pytest.fixture(autouse=True)
def setenv(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    return monkeypatch.setenv


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("certificate"), "IP:127.0.0.1")


@pytest.fixture(scope="module")
def sites(certificate):
    with serving(Site) as plain, serving(Site, certificate.serving) as secure:
        yield {"http": f"http://{plain.address}", "https": f"https://{secure.address}"}


@pytest.fixture
def login(arena, sites):
    """Gives the one line of the refusal, or None."""

    def run(scheme="http"):
        ended = arena("login", sites.get(scheme, scheme), "--token", "key")
        if ended.status == 0:
            assert "as ada" in ended.out
            return None
        assert (ended.status, ended.out, ended.err.count("\n")) == (2, "", 1), ended.err
        assert "secret" not in ended.err
        return ended.err

    return run


@pytest.mark.parametrize(
    ("scheme", "variable", "value", "kind"),
    [
        ("http", "ALL_PROXY", "socks5://{}", SocksProxy),
        ("https", "all_proxy", "socks5h://ada:secret%2F@{}", SocksProxy),
        ("http", "ALL_PROXY", "socks://{}/", SocksProxy),
        ("http", "http_proxy", "{}", HttpProxy),
        ("http", "HTTP_PROXY", '"http://{}" ', HttpProxy),
        ("https", "HTTPS_PROXY", "HTTP://ada:secret%2F@{}/", HttpProxy),
        ("https", "HTTPS_PROXY", "https://{}", HttpProxy),
    ],
)
def test_a_proxy_is_used(login, setenv, certificate, scheme, variable, value, kind):
    setenv("SSL_CERT_FILE", str(certificate.file))
    setenv("NO_PROXY", "[::1],fe80::/10,<local>,*.example.org,:,[,a:b")
    tls = certificate.serving if value.startswith("https") else None
    with serving(kind, tls, b"secret/" if "@" in value else None) as proxy:
        setenv(variable, value.format(proxy.address))
        assert login(scheme) is None
    assert set(proxy.asked) == {"127.0.0.1"}


def test_a_proxy_for_other_addresses_does_no_harm(login, setenv):
    setenv("HTTPS_PROXY", "socks4://[")
    assert login() is None
    setenv("ALL_PROXY", "nonsense://")
    setenv("no_proxy", "127.0.0.0/8")
    assert login() is None


@pytest.mark.parametrize(
    ("site", "naming", "not_naming"),
    [
        ("http://[::1]:8000", "[::1] ::1 [::1]:8000 ::/64 [::]/64 *", "[::1]:80 ::2 127.0.0.1"),
        ("http://127.1.2.3", "127.0.0.0/8 127.1.2.3/24 127.1.2.3:80", "127.0.0.0/16 ::/0 1/99"),
        (
            "https://arena.example.org",
            "EXAMPLE.org .example.org *.example.org example.org:443 https://arena.example.org",
            "ample.org example.org:80 http://arena.example.org 0.0.0.0/0 . [ a:b",
        ),
    ],
)
def test_what_no_proxy_may_say(setenv, site, naming, not_naming):
    setenv("ALL_PROXY", "127.0.0.1:1")
    for entry in [*naming.split(), *not_naming.split()]:
        setenv("NO_PROXY", f"other.test, {entry},")
        assert (proxy_for(httpx.URL(site)) is None) == (entry in naming.split()), entry


def test_the_systems_own_settings_are_followed_with_their_exceptions(monkeypatch):
    monkeypatch.setattr(urllib.request, "getproxies", lambda: {"http": "http://127.0.0.1:1"})
    monkeypatch.setattr(urllib.request, "proxy_bypass", lambda host: host == "localhost")
    assert proxy_for(httpx.URL("http://127.0.0.1")).source == "the system's settings"
    assert proxy_for(httpx.URL("http://localhost")) is None


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("socks4://ada:secret@127.0.0.1:1", "SOCKS 4"),
        ("ftp://ada:secret@127.0.0.1:1", "not an address"),
        ("http://ada:secret@127.0.0.1:port", "not an address"),
        ("http://ada:secret@127.0.0.1:65537", "not an address"),
        ("http://ada:secret/1@127.0.0.1:1", "Percent-encode"),
        ("http://localhost:1#secret@127.0.0.1:1", "Percent-encode"),
        ("http://ada:secret@[::1", "not an address"),
        ("http://", "not an address"),
    ],
)
def test_a_bad_proxy_is_named_without_its_password(login, setenv, value, cause):
    setenv("all_proxy", value)
    assert cause in (line := login()) and "all_proxy" in line


@pytest.mark.parametrize(
    ("scheme", "value", "kind", "cause"),
    [
        ("http", "http://ada:secret@{}", HttpProxy, "wants a name and a password"),
        ("https", "http://{}", HttpProxy, "wants a name and a password"),
        ("http", "socks5://ada:secret@{}", SocksProxy, "username/password"),
        ("http", "socks5://{}", Silent, "does not answer in SOCKS 5"),
    ],
)
def test_a_proxy_that_refuses_is_named(login, setenv, monkeypatch, scheme, value, kind, cause):
    if kind is Silent:
        monkeypatch.setattr(client, "_CONNECT_SECONDS", 0.3)
    with serving(kind, password=b"another") as proxy:
        setenv("ALL_PROXY", value.format(proxy.address))
        assert cause in (line := login(scheme)) and "proxy in ALL_PROXY" in line


def test_a_proxy_that_is_down_can_be_done_without(login, setenv):
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        setenv("ALL_PROXY", f"socks5://ada:secret@127.0.0.1:{down.getsockname()[1]}")
        setenv(*login().split()[-1].split("="))
        assert login() is None


def test_an_untrusted_certificate_gets_a_remedy_that_works(login, setenv, certificate, sites):
    assert "not trusted (self" in (line := login("https")) and "SSL_CERT_FILE" in line
    setenv("SSL_CERT_FILE", str(certificate.file))
    assert login("https") is None
    assert "mismatch" in login(sites["https"].replace("127.0.0.1", "localhost"))


def test_certifis_authorities_are_still_trusted(login, monkeypatch, certificate):
    monkeypatch.setattr(certifi, "where", lambda: str(certificate.file))
    assert login("https") is None


def test_a_folder_of_certificates_is_still_trusted(login, setenv, certificate, tmp_path):
    shutil.copy(certificate.file, tmp_path)
    subprocess.run(["openssl", "rehash", tmp_path], check=True)
    setenv("SSL_CERT_DIR", str(tmp_path))
    assert login("https") is None


@pytest.mark.parametrize(("name", "cause"), [("gone", "No such file"), ("key.pem", "no PEM cert")])
def test_a_bad_certificate_file_is_named_if_it_is_needed(login, setenv, certificate, name, cause):
    setenv("SSL_CERT_FILE", str(certificate.file.with_name(name)))
    assert cause in (line := login("https")) and "SSL_CERT_FILE" in line
    assert login("http") is None

"""The commands' side of the REST API."""

import contextlib
import socket
import threading
from collections.abc import Iterator
from typing import Any

import httpx
from socksio import SOCKSError

from arena.cli import certificates, proxies
from arena.cli.credentials import Login
from arena.cli.output import BadInput

_CONNECT_SECONDS = 10


class Declined(BadInput):
    """The site understood the request, and its answer is no."""


class BrokenOff(BadInput):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The download broke off, so nothing is saved: {reason}. Try again.")


class Client:
    def __init__(self, login: Login) -> None:
        self.url = login.url
        self._headers = {"Authorization": f"Token {login.token}"}
        try:
            site = httpx.URL(self.url)
            self._proxy = proxies.proxy_for(site)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise BadInput(f"Cannot reach {self.url}: {error}") from None
        self._through = f" through the proxy in {self._proxy.source}" if self._proxy else ""
        self._bypass = f". To do without the proxy, set NO_PROXY={site.host}" if self._proxy else ""
        via = None
        if self._proxy:
            via = httpx.Proxy(self._proxy.url, ssl_context=certificates.trust_for(self._proxy.url))
        self._http = httpx.Client(
            timeout=httpx.Timeout(60, connect=_CONNECT_SECONDS),
            proxy=via,
            verify=certificates.trust_for(site) or True,
            trust_env=False,
        )

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self._http.close()

    def get(self, route: str, **query: Any) -> Any:
        return self._json(self._send("GET", route, params=query))

    def download(self, route: str) -> bytes:
        return self._send("GET", route).content

    def stream(self, route: str, **query: Any) -> Iterator[bytes]:
        """A body of any size, piece by piece."""
        with contextlib.closing(self._send("GET", route, stream=True, params=query)) as response:
            try:
                yield from response.iter_bytes()
            except httpx.HTTPError as error:
                raise BrokenOff(str(error).rstrip(".") or type(error).__name__) from None

    def upload(self, route: str, file: tuple[str, bytes], **fields: str) -> Any:
        return self._json(self._send("POST", route, data=fields, files={"file": file}))

    def rows(self, route: str, **query: Any) -> Iterator[Any]:
        """Every row of a paged list."""
        while True:
            page = self.get(route, **query)
            yield from page["results"]
            if not page["next"]:
                return
            # Only the query is taken over: the token goes to the address that the user named.
            query = dict(httpx.URL(page["next"]).params)

    def _send(
        self, method: str, route: str, stream: bool = False, **content: Any
    ) -> httpx.Response:
        try:
            address = f"{self.url}/api/v1/{route}"
            request = self._http.build_request(
                method,
                address,
                headers=self._headers,
                extensions={"trace": _SocksLimit()},
                **content,
            )
            response = self._http.send(request, stream=stream)
            if not response.is_success:
                response.read()
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, SOCKSError) as error:
            raise self._unreachable(error) from None
        if response.status_code == 407:
            raise self._unreachable(httpx.ProxyError("407"))
        if response.is_success:
            return response
        if response.is_redirect:
            target = response.headers.get("Location", "another address")
            raise BadInput(f"{self.url} redirects to {target}. Log in with that address.")
        if response.status_code == 401:
            raise BadInput(f"{self.url} does not accept the token. Log in with a new one.")
        detail = self._json(response).get("detail", response.reason_phrase)
        raise (Declined if response.is_client_error else BadInput)(detail)

    def _unreachable(self, error: Exception) -> BadInput:
        reason = str(error).rstrip(".") or type(error).__name__
        if advice := certificates.advice(error):
            reason = advice
        elif isinstance(error, httpx.ProxyError) and reason.startswith("407"):
            reason = "the proxy wants a name and a password, as in http://NAME:PASSWORD@HOST:PORT"
        elif self._proxy:
            reason = "it does not answer in SOCKS 5" if isinstance(error, SOCKSError) else reason
            reason += self._bypass
        return BadInput(f"Cannot reach {self.url}{self._through}: {reason}")

    def _json(self, response: httpx.Response) -> dict[str, Any]:
        try:
            body = response.json()
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise BadInput(
                f"{self.url} did not answer as a Bot Arena site does{self._through} "
                f"({response.status_code} {response.reason_phrase}){self._bypass or '.'}"
            )
        return body


class _SocksLimit:
    """Ends a SOCKS handshake that gets no answer. httpx would wait for ever."""

    def __call__(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("setup_socks5_connection.started"):
            line = details["stream"].get_extra_info("socket")
            self._timer = threading.Timer(_CONNECT_SECONDS, _hang_up, [line])
            self._timer.start()
        elif "setup_socks5_connection" in event:
            self._timer.cancel()


def _hang_up(line: socket.socket) -> None:
    with contextlib.suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)

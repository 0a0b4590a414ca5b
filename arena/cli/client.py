"""The commands' side of the REST API."""

from collections.abc import Iterator
from typing import Any

import httpx

from arena.cli.credentials import Login
from arena.cli.output import BadInput


class Declined(BadInput):
    """The site understood the request, and its answer is no."""


class Client:
    def __init__(self, login: Login) -> None:
        self.url = login.url
        self._headers = {"Authorization": f"Token {login.token}"}
        self._http = httpx.Client(timeout=httpx.Timeout(60, connect=10))

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self._http.close()

    def get(self, route: str, **query: Any) -> Any:
        return self._json(self._send("GET", route, params=query))

    def download(self, route: str) -> bytes:
        return self._send("GET", route).content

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

    def _send(self, method: str, route: str, **content: Any) -> httpx.Response:
        try:
            address = f"{self.url}/api/v1/{route}"
            response = self._http.request(method, address, headers=self._headers, **content)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            reason = str(error) or type(error).__name__
            raise BadInput(f"Cannot reach {self.url}: {reason}") from None
        if response.is_success:
            return response
        if response.is_redirect:
            target = response.headers.get("Location", "another address")
            raise BadInput(f"{self.url} redirects to {target}. Log in with that address.")
        if response.status_code == 401:
            raise BadInput(f"{self.url} does not accept the token. Log in with a new one.")
        detail = self._json(response).get("detail", response.reason_phrase)
        raise (Declined if response.is_client_error else BadInput)(detail)

    def _json(self, response: httpx.Response) -> dict[str, Any]:
        try:
            body = response.json()
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise BadInput(
                f"{self.url} did not answer as a Bot Arena site does "
                f"({response.status_code} {response.reason_phrase})."
            )
        return body

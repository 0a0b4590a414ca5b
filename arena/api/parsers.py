"""Request bodies, bounded in size and free of text that a database cannot store."""

import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

_LARGEST_JSON = 1024 * 1024
_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class JSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        body = stream.read(_LARGEST_JSON + 1)
        if len(body) > _LARGEST_JSON:
            raise ParseError("A JSON body may have at most 1 MB.")
        if _ESCAPED_NUL.search(body):
            raise ParseError("Text may not contain NUL characters.")
        try:
            # Unlike the standard library, msgspec refuses NaN and lone surrogates.
            return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise ParseError(f"The body must be a JSON object: {error}") from None


class Negotiation(DefaultContentNegotiation):
    """Each route has one kind of answer, and gives it whatever the client says it accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type

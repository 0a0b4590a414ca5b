"""Hands requests from the event loop to Django's threads, so that no thread waits for a client.

A request gets a thread once all of it has arrived, and an answer is made piece by piece as its
reader takes it. Django's own ASGI handler would start a thread and a database connection for each
request, and collect a whole download in memory.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBase

from arena.accounts.passwords import hashes_a_password
from arena.web.errors import LARGEST_BODY, plain_answer

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_PIECE_BYTES = 2**16
_BODY_IN_MEMORY = 2**17
# Anyone can send a body, and they wait in the folder for temporary files.
ALL_BODIES = 2**29
# Each holds some memory for as long as its reader takes.
MOST_DOWNLOADS = 200


@dataclass(eq=False)
class _Answer:
    response: HttpResponseBase
    chunks: Iterator[bytes]
    is_over: bool = False

    def piece(self) -> bytes:
        piece = bytearray()
        for chunk in self.chunks:
            piece += chunk
            if len(piece) >= _PIECE_BYTES:
                break
        else:
            self.close()
        return bytes(piece)

    def next_piece(self) -> bytes:
        """On any thread, so a download must keep no cursor or transaction between its chunks."""
        close_old_connections()
        return self.piece()

    def close(self) -> None:
        self.is_over = True
        self.response.close()


class Gateway(BaseHandler):
    """An ASGI application. Slow kinds of work queue for threads of their own."""

    def __init__(self) -> None:
        self.load_middleware()
        self._pages = ThreadPoolExecutor(8, "pages")
        self._downloads = ThreadPoolExecutor(2, "downloads")
        self._passwords = ThreadPoolExecutor(1, "passwords")
        self._held_bytes = 0
        self._downloading: set[_Answer] = set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(_BODY_IN_MEMORY) as body:
            request = ASGIRequest(scope, body)
            try:
                has_arrived = await self._read(request, body, receive)
            except OSError:
                message = "The site has no room for more uploads just now. Try again in a minute."
                return await _refuse(send, plain_answer(request, 503, "unavailable", message))
            if has_arrived:
                await self._answer(request, receive, send)

    async def _read(self, request: ASGIRequest, body: IO[bytes], receive: Receive) -> bool:
        """False if the client has gone. `PrepareBody` refuses a body that is past the limit."""
        if int(request.META.get("CONTENT_LENGTH", 0)) > LARGEST_BODY:
            return True
        size, has_more = 0, True
        try:
            while has_more and size <= LARGEST_BODY:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                size += len(message["body"])
                self._held_bytes += len(message["body"])
                if size > _BODY_IN_MEMORY and self._held_bytes > ALL_BODIES:
                    raise OSError("Too many bodies are under way.")
                body.write(message["body"])
                has_more = message["more_body"]
        finally:
            self._held_bytes -= size
        body.seek(0)
        request.META["CONTENT_LENGTH"] = str(size)
        return True

    async def _answer(self, request: ASGIRequest, receive: Receive, send: Send) -> None:
        run = asyncio.get_running_loop().run_in_executor
        threads = self._passwords if hashes_a_password(request) else self._pages
        answer, piece = await run(threads, self._respond, request)
        gone = asyncio.ensure_future(_departure(receive))
        try:
            if _is_download(answer.response):
                if len(self._downloading) >= MOST_DOWNLOADS:
                    message = "The site is busy with other downloads. Try again in a minute."
                    return await _refuse(send, plain_answer(request, 429, "quota", message))
                self._downloading.add(answer)
                threads = self._downloads
            await send(_start(answer.response))
            while not answer.is_over:
                await _write(send, piece, has_more=True)
                if gone.done():
                    return
                piece = await run(threads, answer.next_piece)
            await _write(send, piece)
        finally:
            gone.cancel()
            self._downloading.discard(answer)
            if not answer.is_over:
                await run(threads, answer.close)

    def _respond(self, request: ASGIRequest) -> tuple[_Answer, bytes]:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response: Any = self.get_response(request)
        answer = _Answer(response, iter(() if request.method == "HEAD" else response))
        if not response.streaming:
            answer.close()
            return answer, response.content
        return answer, b"" if _is_download(response) else answer.piece()


def _is_download(response: HttpResponseBase) -> bool:
    """It is made while it is sent, unlike a file, whose length is known."""
    is_measured = response.has_header("Content-Length")
    return response.streaming and response.status_code == 200 and not is_measured


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, refusal: HttpResponse) -> None:
    await send(_start(refusal))
    await _write(send, refusal.content)


async def _write(send: Send, data: bytes, has_more: bool = False) -> None:
    """Little at a time, which is how a slow reader is told from one that has stalled."""
    for start in range(0, len(data) or 1, _PIECE_BYTES):
        end = start + _PIECE_BYTES
        more = has_more or end < len(data)
        await send({"type": "http.response.body", "body": data[start:end], "more_body": more})


def _start(response: HttpResponseBase) -> Message:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.encode("ascii"), value.strip().encode("latin1"))
        for name, value in (*response.items(), *cookies)
    ]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}

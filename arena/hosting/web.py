"""The web server: a few processes of uvicorn, on a socket that is already listening."""

import gc
import socket
from functools import partial

import uvicorn
from django.conf import settings
from django.db import connections as databases
from django.urls import get_resolver

from arena.hosting import connections
from arena.hosting.gateway import Gateway
from arena.hosting.supervisor import supervise

_UNSENT_BYTES = 2**17
# Linux's number. Pythons built for an old glibc, as conda's are, have no name for it.
_TCP_NOTSENT_LOWAT = 25


def server(gateway: Gateway) -> uvicorn.Server:
    config = uvicorn.Config(
        gateway,
        interface="asgi3",
        http=connections.Connection,
        loop="asyncio",
        ws="none",
        lifespan="off",
        timeout_keep_alive=connections.PATIENCE_SECONDS,
        timeout_graceful_shutdown=connections.GRACE_SECONDS + 1,
        log_config=None,
        access_log=False,
        server_header=False,
        # A proxy is trusted through Django's settings alone.
        proxy_headers=False,
    )
    return uvicorn.Server(config)


def _serve(gateway: Gateway, listener: socket.socket) -> None:
    server(gateway).run([listener])


def run_web(listener: socket.socket) -> None:
    connections.allow_many()
    # Connections inherit these. Without the second, the kernel takes megabytes of each download
    # that nobody reads, and a slow reader looks like one that has stalled.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    serve = partial(_serve, Gateway(), listener)
    # Importing the views before the fork spares each process, and its first visitor, the wait.
    _ = get_resolver().url_patterns
    databases.close_all()
    # Otherwise the collector walks all that was imported now and then, in someone's request.
    gc.freeze()
    # A list's rows all live until it is sent, so collecting while they are made frees nothing.
    gc.set_threshold(20_000)
    supervise({f"web process {n + 1}": serve for n in range(settings.ARENA_WEB_PROCESSES)})

"""The web server: gunicorn, on a socket that is already listening."""

import gc
import os
import socket
from typing import Any

from django.conf import settings
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        self._descriptor = os.dup(listener.fileno())
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": settings.ARENA_WEB_PROCESSES,
            "worker_class": "gthread",
            "threads": 8,
            "preload_app": True,
            "graceful_timeout": 2,
            # Longer than clients and proxies keep an idle connection, or they meet one that closes.
            "keepalive": 75,
            "loglevel": "warning",
            # A proxy is trusted through Django's settings alone.
            "secure_scheme_headers": {},
            "control_socket_disable": True,
        }
        for name, value in options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Any:
        from arena.wsgi import application

        # Importing the views before the fork spares each process, and its first visitor, the wait.
        _ = get_resolver().url_patterns
        connections.close_all()
        # Otherwise the collector walks all that was imported now and then, in someone's request.
        gc.freeze()
        # A list's rows all live until it is sent, so collecting while they are made frees nothing.
        gc.set_threshold(20_000)
        return application


def run_web(listener: socket.socket) -> None:
    _Server(listener).run()

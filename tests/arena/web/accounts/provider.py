"""An OpenID Connect provider, built on Authlib, with TLS on a loopback port."""

import threading

import oidc_provider_mock
from flask import request
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

DESCRIPTION = "/.well-known/openid-configuration"


class Provider:
    """`answers` replace its own, by path."""

    def __init__(self, certificate):
        claims = {"preferred_username": "student01", "email": "student01@example.org"}
        student = oidc_provider_mock.User(sub="42", claims=claims)
        self._app = oidc_provider_mock.app(user_claims=[student])
        self._app.before_request(self._interfere)
        self.certificate = certificate
        self.answers = {}
        self.port = 0

    @property
    def issuer(self):
        """With a slash at the end, as Authentik's and Auth0's have."""
        return f"https://127.0.0.1:{self.port}/school/"

    def start(self):
        mounted = DispatcherMiddleware(NotFound(), {"/school": self._app})
        self._server = make_server(
            "127.0.0.1", self.port, mounted, threaded=True, ssl_context=self.certificate.serving
        )
        self.port = self._server.server_port
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.05])
        self._thread.start()

    def stop(self):
        self._server.shutdown()
        self._thread.join()

    def _interfere(self):
        # Flask forgives a doubled slash, and most providers do not.
        return ("", 404) if "//" in request.environ["RAW_URI"] else self.answers.get(request.path)

"""Loopback servers for the commands to talk to: a site that knows one person, and two proxies."""

import base64
import contextlib
import select
import socket
import socketserver
import threading
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit


@contextlib.contextmanager
def serving(handler, tls=None, password=None):
    """The server has its `address`, and lists in `asked` where it was asked to connect."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.daemon_threads = True
        server.asked, server.password = [], password
        server.address = f"127.0.0.1:{server.server_address[1]}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        body = b'{"username": "ada"}'
        self.send_response(200 if self.path.endswith("/me/") else 404)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class _Proxy(socketserver.StreamRequestHandler):
    def relay(self, host, port, first=b""):
        """Every name leads to this machine."""
        self.server.asked.append(host)
        with (
            socket.create_connection(("127.0.0.1", port)) as site,
            contextlib.suppress(OSError),
        ):
            site.sendall(first)
            other = {site: self.request, self.request: site}
            while data := (ready := select.select(other, [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)


class HttpProxy(_Proxy):
    def handle(self):
        head = b"".join(iter(self.rfile.readline, b"\r\n"))
        method, target = head.decode().split()[:2]
        if self.server.password and base64.b64encode(b"ada:" + self.server.password) not in head:
            self.wfile.write(b"HTTP/1.0 407 Proxy Authentication Required\r\n\r\n")
        elif method == "CONNECT":
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            host, _, port = target.rpartition(":")
            self.relay(host, int(port))
        else:
            self.relay(urlsplit(target).hostname, urlsplit(target).port, head + b"\r\n")


class SocksProxy(_Proxy):
    def handle(self):
        read, write = self.rfile.read, self.wfile.write
        read(read(2)[1])
        write(b"\5\2" if self.server.password else b"\5\0")
        if self.server.password:
            if not read(1):
                return
            _, password = (read(read(1)[0]) for _ in range(2))
            if password != self.server.password:
                return write(b"\1\1")
            write(b"\1\0")
        is_name = read(4)[3] == 3
        host = read(read(1)[0]).decode() if is_name else socket.inet_ntoa(read(4))
        port = int.from_bytes(read(2))
        write(b"\5\0\0\1" + bytes(6))
        self.relay(host, port)


class Silent(socketserver.StreamRequestHandler):
    def handle(self):
        self.rfile.read()

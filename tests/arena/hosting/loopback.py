"""What a test's own server needs to listen on a loopback port, with TLS."""

import socket
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@dataclass
class Certificate:
    file: Path
    key: Path

    @property
    def serving(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file, self.key)
        return context


def self_signed(folder, name="IP:127.0.0.1"):
    made = Certificate(folder / "certificate.pem", folder / "key.pem")
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    options = ["-addext", f"subjectAltName={name}", "-out", made.file, "-keyout", made.key]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    return made

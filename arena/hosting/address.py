"""Where the site listens. Does not load Django."""

import contextlib
import errno
import ipaddress
import os
import socket

from arena.errors import Refused


def listen(host: str, port: int) -> socket.socket:
    """Binding comes before all else, so that a taken port is reported at once."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise Refused(f"--host {host} is not an address of this machine.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {port} is taken. Choose another with --port.") from None
        cause = os.strerror(error.errno or 0)
        raise Refused(f"Cannot listen on {host}, port {port}: {cause}.") from None
    if not os.environ.get("ARENA_ALLOWED_HOSTS"):
        has_url = bool(os.environ.get("ARENA_URL"))
        os.environ["ARENA_ALLOWED_HOSTS"] = default_allowed_hosts(str(address[0]), has_url=has_url)
    return listener


def default_allowed_hosts(address: str, *, has_url: bool) -> str:
    if has_url or ipaddress.ip_address(address).is_loopback:
        return _in_url(address)
    # A classroom reaches the machine by whatever name or number it has today.
    return "*"


def urls(listener: socket.socket) -> list[str]:
    """Addresses to tell people."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        hosts = ["localhost", *_interface_addresses()]
    return [f"http://{_in_url(name)}:{port}/" for name in hosts]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _interface_addresses() -> list[str]:
    import fcntl

    get_interface_address = 0x8915  # SIOCGIFADDR, in netdevice(7)
    found = []
    with socket.socket() as probe:
        for _, name in socket.if_nameindex():
            with contextlib.suppress(OSError):
                answer = fcntl.ioctl(probe, get_interface_address, name.encode().ljust(40, b"\0"))
                found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not address.startswith("127.")]

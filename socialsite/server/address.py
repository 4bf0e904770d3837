"""Where the web server listens."""

import errno
import socket
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address

import psutil

from recommender.errors import Refused
from socialsite.environment import bracketed


@dataclass(frozen=True)
class Address:
    host: str
    ip: str
    port: int

    @classmethod
    def free(cls, host: str, port: int) -> "Address":
        """Check that nothing listens there: granian would share the port with another granian."""
        if not 0 <= port <= 65535:
            raise Refused("--port must be from 1 to 65535, or 0 for any free port.")
        try:
            found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
            family, *_, where = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            with socket.create_server(where, family=family) as probe:
                return cls(host.strip("[]"), *probe.getsockname()[:2])
        except (OSError, UnicodeError) as error:
            advice = {
                errno.EADDRINUSE: f"Port {port} is in use. Choose another with --port.",
                errno.EACCES: f"You may not listen on port {port}. Choose another with --port.",
            }
            unknown = f"Cannot listen on {host!r}. --host must be an address of this machine."
            raise Refused(advice.get(getattr(error, "errno", 0), unknown)) from None

    @property
    def everywhere(self) -> bool:
        return ip_address(self.ip).is_unspecified

    @property
    def local_ip(self) -> str:
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.ip, self.ip)

    @property
    def url(self) -> str:
        return f"http://{bracketed(self.local_ip)}:{self.port}"

    def names(self) -> list[str]:
        """What a visitor may call this server. Any other name could forge the links in mail."""
        if not self.everywhere:
            return [self.host, self.ip]
        machine = socket.gethostname()
        own = [
            entry.address.partition("%")[0]
            for entries in psutil.net_if_addrs().values()
            for entry in entries
            if entry.family in (socket.AF_INET, socket.AF_INET6)
        ]
        return [self.ip, machine, f"{machine}.local", *own]

    def answers(self) -> bool:
        try:
            with closing(HTTPConnection(self.local_ip, self.port, timeout=2)) as connection:
                connection.request("GET", "/healthz")
                return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False

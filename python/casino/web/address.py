"""Where the server listens, and where a browser finds it."""

from __future__ import annotations

from ipaddress import ip_address
from typing import NamedTuple

import ifaddr


class Address(NamedTuple):
    host: str
    """An IP address. 0.0.0.0 and :: stand for all of this machine's."""
    port: int

    @property
    def is_loopback(self) -> bool:
        """Whether only this machine can reach it."""
        return ip_address(self.host).is_loopback

    @property
    def origin(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"

    def for_this_machine(self) -> Address:
        return self._replace(host={"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def for_guests(self) -> Address:
        """Of all this machine's addresses, the likeliest to be that of the home network."""
        listening = ip_address(self.host)
        if not listening.is_unspecified:
            return self
        own = (
            ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            for card in ifaddr.get_adapters()
            for each in card.ips
        )
        usable = [ip for ip in own if ip.version == listening.version and not (ip.is_loopback or ip.is_link_local)]
        # A machine is number 1 in the networks that it makes itself, for containers and virtual machines.
        best = min(usable, key=lambda ip: (ip.packed[-1] == 1, not ip.is_private), default=None)
        return self.for_this_machine() if best is None else self._replace(host=str(best))

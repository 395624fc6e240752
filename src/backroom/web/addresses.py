"""Where the room can be reached: from its own machine, and from other people's phones."""

import ipaddress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# The networks of containers, virtual machines and tunnels, to which a phone on the Wi-Fi has no way.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "tun", "utun", "wg")


@dataclass(frozen=True)
class RoomAddress:
    host: str = "127.0.0.1"  # on which it listens
    port: int = 8000
    public: str | None = None  # the address of a proxy in front, as in https://club.example

    @property
    def is_everywhere(self) -> bool:
        return self.host in _EVERYWHERE

    @property
    def on_this_machine(self) -> str:
        return self._at(_EVERYWHERE.get(self.host, self.host))

    def for_phones(self) -> list[str]:
        """The likeliest first. The interfaces are read each time, since a laptop goes from one network to another."""
        if self.public:
            return [self.public]
        if self.is_everywhere:
            return [self._at(str(address)) for address in _network_addresses()]
        return [] if is_loopback(self.host) else [self.on_this_machine]

    def _at(self, name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{self.port}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def _network_addresses() -> list[IPv4Address]:
    """A home or a hall has private addresses, most often the highest range of them, 192.168."""
    found = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_VIRTUAL)
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = {address for address in found if not (address.is_loopback or address.is_link_local)}
    return sorted(usable, key=lambda address: (address.is_private, address), reverse=True)

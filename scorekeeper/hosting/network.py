"""The addresses at which phones can reach this machine."""

from ipaddress import ip_address

import ifaddr

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtual",
    "tun",
    "utun",
    "tailscale",
    "wg",
)
EVERYWHERE = ("0.0.0.0", "::")


def is_local(host: str) -> bool:
    """Whether this name leads each device to itself."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def reachable_host(listening_on: str) -> str | None:
    """The likeliest Wi-Fi address, read from the interfaces. None if no phone can connect."""
    if listening_on not in EVERYWHERE:
        return None if is_local(listening_on) else listening_on
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return min(found)[2] if found else None


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

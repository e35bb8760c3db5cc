"""Where the server listens, the addresses in its links, and the names that it answers to."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

import attrs
import psutil

from sixgun.engine import InputError
from sixgun.engine.words import shown

LOOPBACK, USUAL_PORT = "127.0.0.1", 1873
_LOCAL_NAMES = ("localhost", LOOPBACK, "::1")
_EVERY_INTERFACE = ("0.0.0.0", "::")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


@attrs.frozen
class Addresses:
    """The first two end without a slash."""

    for_the_host: str
    for_guests: str
    host_names: frozenset[str]  # All that a `Host` header may give.
    public_origin: tuple[str, str, int] | None

    @property
    def can_guests_come(self) -> bool:
        """Whether another machine could follow a guest's link."""
        return not _is_local(urlsplit(self.for_guests).hostname or "")

    def accepts(self, host: str, origin: str | None) -> bool:
        """Whether these headers are those of our own pages, rather than of another site's."""
        try:
            asked = urlsplit(f"http://{host}")
            own = (_origin_of(asked), self.public_origin)
            is_ours = origin is None or _origin_of(urlsplit(origin)) in own
        except ValueError:
            return False
        return is_ours and asked.hostname in self.host_names


def listen(host: str, port: int, last_port: int) -> socket.socket:
    """With no port given, it takes the one that its old links have, if that is free."""
    for each in () if port else filter(None, [last_port, USUAL_PORT]):
        with suppress(InputError):
            return _listen(host, each)
    return _listen(host, port)


def addresses_of(host: str, port: int, public_url: SplitResult | None) -> Addresses:
    own, reachable = [host.lower()], host
    if host in _EVERY_INTERFACE:
        own = list(_network_addresses())
        host, reachable = LOOPBACK if host == "0.0.0.0" else "::1", next(iter(own), LOOPBACK)
        own += [name := socket.gethostname().lower(), f"{name}.local"]
    if public_url is None:
        return Addresses(
            _url(host, port), _url(reachable, port), frozenset([*_LOCAL_NAMES, *own]), None
        )
    names = frozenset([*_LOCAL_NAMES, *own, public_url.hostname or ""])
    return Addresses(
        _url(host, port), public_url.geturl().rstrip("/"), names, _origin_of(public_url)
    )


def checked_url(typed: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        is_plain = not (url.query or url.fragment or url.username)
        if url.scheme in _DEFAULT_PORTS and url.hostname and url.port != 0 and is_plain:
            return url
    raise InputError(f"--public-url {shown(typed)}: give an address such as https://example.org")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    is_dual = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=is_dual)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(
            f"can't listen on {shown(host)}, port {port}: {cause}. Try another --host or --port."
        ) from None


def _network_addresses() -> Iterator[str]:
    """This machine's, with those first that a phone on its network is likeliest to reach."""
    states = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL_INTERFACES), not it.address.startswith("192.168."), it.address)
        for name, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if it.family == socket.AF_INET and name in states and states[name].isup
    ]
    for *_, address in sorted(found):
        if not (_is_local(address) or ip_address(address).is_link_local):
            yield address


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _origin_of(url: SplitResult) -> tuple[str, str, int]:
    return url.scheme, url.hostname or "", url.port or _DEFAULT_PORTS.get(url.scheme, 0)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

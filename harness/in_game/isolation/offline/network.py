"""Keeps a game offline, but for the sockets that its own processes listen on.

The stand-ins go into `_socket`, so `socket`, `ssl`, `asyncio` and all that is built on them get
them too. A refusal is the error that a machine with no network gives, and is recorded.
"""

import _socket
import errno
import os
import sys
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from harness.in_game.isolation import side_effects
from harness.in_game.isolation.interception import Function, intercept
from harness.in_game.isolation.offline import listening_sockets
from harness.protocol.deeds import Deed

_FIRST_PASSING_PORT = 32768  # From here up the system picks the number, anew on each run.
_NO_PROXY = ("no_proxy", "NO_PROXY")
_TRY_AGAIN = 2  # The `h_errno` of a lookup that reached no name server.
_INTERNET = (_socket.AF_INET, _socket.AF_INET6)
_UNIX = getattr(_socket, "AF_UNIX", None)
_NETLINK = getattr(_socket, "AF_NETLINK", None)  # Talks to the kernel, as to list interfaces.

_Real: Any = _socket.socket
_host_name = _socket.gethostname()
_proxy_exceptions: dict[str, str] = {}

online = True
"""Whether the game may use the network. `install` turns it off."""

place_socket: Callable[[str, bool], str | None] | None = None
"""`FileHandlers.place_socket`, once this process has entered a scratch."""


def install() -> None:
    """Put the guard in place, with the game offline. Later calls do nothing."""
    if _socket.socket is not _Real:
        return
    vars(_socket).update(socket=_Socket, SocketType=_Socket)
    for name, handler in _LOOKUPS.items():
        intercept(_socket, name, _unless_online(handler))
    if socket := sys.modules.get("socket"):  # It has taken its names from `_socket` already.
        for name in vars(_Socket).keys() & {"bind", "connect", "connect_ex", "sendto", "sendmsg"}:
            setattr(socket.socket, name, vars(_Socket)[name])
        for name in (*_LOOKUPS.keys() - {"getaddrinfo"}, "SocketType"):
            setattr(socket, name, getattr(_socket, name))
    allow(False)


def allow(allowed: bool) -> None:
    """Let this process, and those that it starts from now on, use the network or not."""
    global online
    install()
    if allowed == online:
        return
    online = allowed
    # With a proxy, the error would depend on the machine, and the game's own server be lost.
    for name in _NO_PROXY:
        if not allowed:
            _proxy_exceptions[name] = os.environ.get(name, "")
            os.environ[name] = "*"
        elif _proxy_exceptions[name]:
            os.environ[name] = _proxy_exceptions[name]
        else:
            os.environ.pop(name, None)


class _Socket(_Real):  # type: ignore[misc]
    """Checks an address before the real call sees it, as that would look a name up first."""

    __slots__ = ()

    def bind(self, address: Any, /) -> None:
        if self.family == _UNIX and place_socket and _is_path(address):
            address = place_socket(os.fsdecode(address), True)
        elif not online and self.family in _INTERNET and _is_pair(address):
            address = _numeric(address[0], self.family), *address[1:]
        _Real.bind(self, address)

    def connect(self, address: Any, /) -> None:
        _Real.connect(self, _allowed_address(self, address))

    def connect_ex(self, address: Any, /) -> Any:
        try:
            address = _allowed_address(self, address)
        except _socket.gaierror:
            raise
        except OSError as refusal:
            return refusal.errno
        return _Real.connect_ex(self, address)

    def sendto(self, data: Any, /, *args: Any) -> Any:
        return _Real.sendto(
            self, data, *args[:-1], *(_allowed_address(self, to) for to in args[-1:])
        )

    if hasattr(_Real, "sendmsg"):

        def sendmsg(self, buffers: Any, extra: Any = (), flags: int = 0, to: Any = None, /) -> Any:
            return _Real.sendmsg(self, buffers, extra, flags, _allowed_address(self, to))


def _allowed_address(socket: Any, address: Any) -> Any:
    """The address to use in place of `address`. Raises if the game may not reach it."""
    if socket.family == _UNIX and isinstance(address, str | bytes | bytearray | memoryview):
        return _allowed_unix_address(
            os.fsdecode(address if isinstance(address, str) else bytes(address))
        )
    if online or address is None or socket.family in (_UNIX, _NETLINK):
        return address
    if socket.family not in _INTERNET:
        raise _refusal(errno.ENETUNREACH, "the network")
    if not _is_pair(address):
        return address  # The real call says what is wrong with it.
    return _allowed_internet_address(socket, address)


def _allowed_internet_address(socket: Any, address: tuple[Any, ...]) -> tuple[Any, ...]:
    host, port = _numeric(address[0], socket.family), address[1]
    number = _number(host or _loopback(socket.family))
    if number and number.is_unspecified:
        number = ip_address("127.0.0.1" if number.version == 4 else "::1")
    if not (number and number.is_loopback):
        raise _refusal(errno.ENETUNREACH, f"{host} port {port}")
    if not listening_sockets.has_port(socket.type, number, port):
        shown = f" port {port}" if port < _FIRST_PASSING_PORT else ""
        raise _refusal(errno.ECONNREFUSED, f"localhost{shown}")
    return host, *address[1:]


def _allowed_unix_address(name: str) -> str:
    if place_socket and _is_path(name) and (own := place_socket(name, False)):
        return own
    if online or listening_sockets.has_name(name):
        return name
    raise _refusal(errno.ECONNREFUSED, name.replace("\0", "@"))


def _refusal(code: int, where: str) -> OSError:
    _record(where)
    return OSError(code, os.strerror(code))


def _record(where: str) -> None:
    effect = f"tried to reach {where}"
    # How often a thread retries within a frame is chance.
    if side_effects.effects[-1:] != [effect]:
        side_effects.record(effect, Deed("network"))


def _is_path(address: Any) -> bool:
    return isinstance(address, str | bytes) and os.fsdecode(address)[:1] not in ("", "\0")


def _is_pair(address: Any) -> bool:
    return isinstance(address, tuple) and len(address) >= 2


def _loopback(family: int) -> str:
    return "::1" if family == _socket.AF_INET6 else "127.0.0.1"


def _number(host: str) -> IPv4Address | IPv6Address | None:
    try:
        number = ip_address(host)
    except ValueError:
        return None
    return getattr(number, "ipv4_mapped", None) or number


def _numeric(host: Any, family: int = _socket.AF_INET) -> str:
    """`host` in a form that needs no lookup. Only this machine's names are known."""
    text = bytes(host).decode() if isinstance(host, bytes | bytearray) else host
    if not isinstance(text, str):
        raise TypeError(f"str, bytes or bytearray expected, not {type(host).__name__}")
    if text in ("", "<broadcast>") or _number(text):
        return text
    name = text.lower().removesuffix(".")
    own = _host_name, getattr(sys.modules.get("socket"), "gethostname", _socket.gethostname)()
    if name.rpartition(".")[2] == "localhost" or name in map(str.lower, own):
        return _loopback(family)
    _record(text)
    raise _socket.gaierror(_socket.EAI_AGAIN, "Temporary failure in name resolution")


def _getaddrinfo(
    original: Function, host: Any, port: Any, family: int = 0, *args: Any, **more: Any
) -> Any:
    return original(_numeric(host, family) if host else None, port, family, *args, **more)


def _gethostbyname_ex(_: Function, host: Any) -> Any:
    return host, [], [_numeric(host)]


def _gethostbyaddr(_: Function, host: Any) -> Any:
    text = _numeric(host)
    if (number := _number(text)) and (number.is_loopback or number.is_unspecified):
        return "localhost", [], [text]
    _record(text)
    raise _socket.herror(_TRY_AGAIN, "Host name lookup failure")


def _unless_online(handler: Function) -> Function:
    return lambda real, *args, **more: (
        real(*args, **more) if online else handler(real, *args, **more)
    )


_LOOKUPS: dict[str, Function] = {
    "getaddrinfo": _getaddrinfo,
    "gethostbyname": lambda original, host: original(_numeric(host)),
    "gethostbyname_ex": _gethostbyname_ex,
    "gethostbyaddr": _gethostbyaddr,
    "getnameinfo": lambda original, at, flags: original(at, flags | _socket.NI_NUMERICHOST),
}

"""The handlers of logging.handlers that send records to other machines."""

import time

from ._handler import Handler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging.handlers"  # the __module__ of what follows

DEFAULT_TCP_LOGGING_PORT, DEFAULT_UDP_LOGGING_PORT = 9020, 9021
DEFAULT_HTTP_LOGGING_PORT, DEFAULT_SOAP_LOGGING_PORT = 9022, 9023
SYSLOG_UDP_PORT = SYSLOG_TCP_PORT = 514


class _Sender(Handler):
    """Reports what goes wrong in _deliver, as emit must."""

    _deliver: Any

    def emit(self, record: Any) -> None:
        try:
            self._deliver(record)
        except Exception:
            self.handleError(record)


def _connect(family: int, kind: int, address: Any, timeout: float | None) -> Any:
    import socket

    sock = socket.socket(family, kind)
    try:
        if timeout is not None:
            sock.settimeout(timeout)
        sock.connect(address)
    except OSError:
        sock.close()
        raise
    return sock


class SocketHandler(_Sender):
    """Sends each record's attributes over a stream, as a pickle after its length. A port of None makes host a path."""

    def __init__(self, host: str, port: int | None) -> None:
        super().__init__()
        self.host, self.port = host, port
        self.address: Any = host if port is None else (host, port)
        self.sock: Any = None
        self.closeOnError = False
        self.retryTime: float | None = None
        self.retryStart, self.retryMax, self.retryFactor = 1.0, 30.0, 2.0

    def makeSocket(self, timeout: float = 1) -> Any:
        import socket

        if self.port is None:
            return _connect(socket.AF_UNIX, socket.SOCK_STREAM, self.address, timeout)
        return socket.create_connection(self.address, timeout)

    def createSocket(self) -> None:
        """Try to connect, unless an attempt has failed lately. Each failure makes the pause longer."""
        now = time.time()
        if self.retryTime is not None and now < self.retryTime:
            return
        try:
            self.sock, self.retryTime = self.makeSocket(), None
        except OSError:
            first = self.retryTime is None
            self.retryPeriod: float = self.retryStart if first else min(self.retryPeriod * self.retryFactor, self.retryMax)
            self.retryTime = now + self.retryPeriod

    def _disconnect(self) -> None:
        sock, self.sock = self.sock, None
        if sock:
            sock.close()

    def send(self, s: bytes) -> None:
        """Send the bytes, or drop them if there is no connection."""
        if self.sock is None:
            self.createSocket()
        try:
            if self.sock:
                self.sock.sendall(s)
        except OSError:
            self._disconnect()

    def makePickle(self, record: Any) -> bytes:
        import pickle

        if record.exc_info:
            self.format(record)  # for exc_text
        fields = vars(record) | {"msg": record.getMessage(), "args": None, "exc_info": None}
        fields.pop("message", None)
        data = pickle.dumps(fields, 1)
        return len(data).to_bytes(4) + data

    def _deliver(self, record: Any) -> None:
        self.send(self.makePickle(record))

    def handleError(self, record: Any) -> None:
        if self.closeOnError and self.sock:
            self._disconnect()
        else:
            super().handleError(record)

    def close(self) -> None:
        with self.lock:
            self._disconnect()
            super().close()


class DatagramHandler(SocketHandler):
    """Sends each record as SocketHandler does, in a datagram."""

    def makeSocket(self) -> Any:  # type: ignore[override]
        import socket

        return socket.socket(socket.AF_UNIX if self.port is None else socket.AF_INET, socket.SOCK_DGRAM)

    def send(self, s: bytes) -> None:
        if self.sock is None:
            self.createSocket()
        self.sock.sendto(s, self.address)


# The numbers of RFC 5424.
_PRIORITIES = "emerg alert crit err warning notice info debug".split()
_FACILITIES = "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp security console solaris-cron".split()
_FACILITIES += [f"local{n}" for n in range(8)]


class SysLogHandler(_Sender):
    """Sends records to a syslog server at (host, port), or at the path of a socket."""

    priority_names = {name: number for number, name in enumerate(_PRIORITIES)}
    facility_names = {name: number for number, name in enumerate(_FACILITIES)}
    locals().update(
        {"LOG_" + name.upper().replace("ARIS-", ""): number for name, number in (priority_names | facility_names).items()}
    )
    priority_names.update(panic=0, critical=2, error=3, warn=4)
    priority_map = {name.upper(): name for name in ("debug", "info", "warning", "error", "critical")}

    ident = ""  # goes before each message
    append_nul = True

    def __init__(
        self, address: Any = ("localhost", SYSLOG_UDP_PORT), facility: int | str = facility_names["user"],
        socktype: Any = None, timeout: float | None = None,
    ) -> None:  # fmt: skip
        super().__init__()
        self.address, self.facility, self.socktype, self.timeout = address, facility, socktype, timeout
        self.unixsocket = isinstance(address, str)
        self.socket: Any = None
        self.createSocket()

    def createSocket(self) -> None:
        """Make the socket. A local server that is not running yet is no error."""
        import socket

        if self.unixsocket:
            kinds = [self.socktype] if self.socktype else [socket.SOCK_DGRAM, socket.SOCK_STREAM]
            routes: list[Any] = [(socket.AF_UNIX, kind, 0, "", self.address) for kind in kinds]
        else:
            routes = socket.getaddrinfo(self.address[0], self.address[1], type=self.socktype or socket.SOCK_DGRAM)
        for left, (family, kind, _, _, address) in enumerate(routes, 1 - len(routes)):
            try:
                connected = self.unixsocket or kind == socket.SOCK_STREAM
                self.socket = _connect(family, kind, address, self.timeout) if connected else socket.socket(family, kind)
            except OSError:
                if not (left or self.unixsocket):
                    raise
            else:
                self.socktype = kind
                return

    def encodePriority(self, facility: int | str, priority: int | str) -> int:
        if isinstance(facility, str):
            facility = self.facility_names[facility]
        return facility << 3 | (self.priority_names[priority] if isinstance(priority, str) else priority)

    def mapPriority(self, levelName: str) -> str:
        return self.priority_map.get(levelName, "warning")

    def _deliver(self, record: Any) -> None:
        import socket

        priority = self.encodePriority(self.facility, self.mapPriority(record.levelname))
        data = f"<{priority}>{self.ident}{self.format(record)}".encode() + b"\0" * self.append_nul
        for retry in self.unixsocket, False:  # a local server may have been restarted
            try:
                if self.socket is None:
                    self.createSocket()
                if self.socket is None:
                    raise ConnectionError(f"no syslog server at {self.address}")
                if self.unixsocket or self.socktype != socket.SOCK_DGRAM:
                    return self.socket.sendall(data)
                return self.socket.sendto(data, self.address)
            except OSError:
                if not retry:
                    raise
                self._disconnect()

    def _disconnect(self) -> None:
        sock, self.socket = self.socket, None
        if sock:
            sock.close()

    def close(self) -> None:
        with self.lock:
            self._disconnect()
            super().close()


class SMTPHandler(_Sender):
    """Sends each record as an e-mail. secure is None, or the files of a key and a certificate for STARTTLS."""

    def __init__(
        self, mailhost: Any, fromaddr: str, toaddrs: Any, subject: str, credentials: Any = None, secure: Any = None,
        timeout: float = 5.0,
    ) -> None:  # fmt: skip
        super().__init__()
        self.mailhost, self.mailport = mailhost if isinstance(mailhost, list | tuple) else (mailhost, None)
        self.username, self.password = credentials if isinstance(credentials, list | tuple) else (None, None)
        self.fromaddr, self.toaddrs = fromaddr, [toaddrs] if isinstance(toaddrs, str) else toaddrs
        self.subject, self.secure, self.timeout = subject, secure, timeout

    def getSubject(self, record: Any) -> str:
        return self.subject

    def _deliver(self, record: Any) -> None:
        import smtplib
        from email.message import EmailMessage
        from email.utils import localtime

        mail = EmailMessage()
        headers = {"From": self.fromaddr, "To": ",".join(self.toaddrs), "Subject": self.getSubject(record), "Date": localtime()}
        for name, value in headers.items():
            mail[name] = value
        mail.set_content(self.format(record))
        with smtplib.SMTP(self.mailhost, self.mailport or smtplib.SMTP_PORT, timeout=self.timeout) as server:
            if self.username and self.secure is not None:
                import ssl

                context = ssl._create_unverified_context()
                if self.secure:
                    context.load_cert_chain(*self.secure[::-1])
                server.starttls(context=context)
            if self.username:
                server.login(self.username, self.password)
            server.send_message(mail)


class HTTPHandler(_Sender):
    """Sends each record's attributes to a web server, as a form."""

    def __init__(
        self, host: str, url: str, method: str = "GET", secure: bool = False, credentials: Any = None, context: Any = None
    ) -> None:
        super().__init__()
        if method.upper() not in ("GET", "POST"):
            raise ValueError("method must be GET or POST")
        if context is not None and not secure:
            raise ValueError("context parameter only makes sense with secure=True")
        self.host, self.url, self.method = host, url, method.upper()
        self.secure, self.credentials, self.context = secure, credentials, context

    def mapLogRecord(self, record: Any) -> Any:
        return vars(record)

    def getConnection(self, host: str, secure: bool) -> Any:
        from http import client

        return client.HTTPSConnection(host, context=self.context) if secure else client.HTTPConnection(host)

    def _deliver(self, record: Any) -> None:
        from base64 import b64encode
        from urllib.parse import urlencode

        form, headers = urlencode(self.mapLogRecord(record)), {}
        if self.credentials:
            headers["Authorization"] = "Basic " + b64encode(":".join(self.credentials).encode()).decode()
        if self.method == "GET":
            url, body = self.url + "?&"["?" in self.url] + form, None
        else:
            url, body, headers["Content-type"] = self.url, form, "application/x-www-form-urlencoded"
        connection = self.getConnection(self.host, self.secure)
        try:
            connection.request(self.method, url, body, headers)
            connection.getresponse()
        finally:
            connection.close()

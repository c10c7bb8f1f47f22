"""The client side of TLS, on Go's crypto/tls."""

import base64
import enum
import os
import socket
from _tls import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

# The level of the interface, spelt as BoringSSL does, since urllib3 warns about any other name.
OPENSSL_VERSION = "OpenSSL 1.1.1 (compatible; Go crypto/tls)"
OPENSSL_VERSION_INFO, OPENSSL_VERSION_NUMBER = (1, 1, 1, 0, 15), 0x1010100F
HAS_SNI = HAS_ALPN = HAS_ECDH = HAS_TLSv1_2 = HAS_TLSv1_3 = HAS_NEVER_CHECK_COMMON_NAME = True
HAS_NPN = HAS_SSLv2 = HAS_SSLv3 = HAS_PSK = HAS_PHA = False


class VerifyMode(enum.IntEnum):
    CERT_NONE, CERT_OPTIONAL, CERT_REQUIRED = range(3)


class _SSLMethod(enum.IntEnum):
    PROTOCOL_TLS = PROTOCOL_SSLv23 = 2
    PROTOCOL_TLS_CLIENT, PROTOCOL_TLS_SERVER = 16, 17


class TLSVersion(enum.IntEnum):
    MINIMUM_SUPPORTED, MAXIMUM_SUPPORTED = -2, -1
    SSLv3, TLSv1, TLSv1_1, TLSv1_2, TLSv1_3 = range(0x300, 0x305)


class Options(enum.IntFlag):
    OP_NO_SSLv2, OP_NO_TICKET, OP_NO_COMPRESSION, OP_NO_SSLv3 = 0, 1 << 14, 1 << 17, 1 << 25
    OP_NO_TLSv1, OP_NO_TLSv1_2, OP_NO_TLSv1_1, OP_NO_TLSv1_3 = 1 << 26, 1 << 27, 1 << 28, 1 << 29
    OP_NO_RENEGOTIATION = 1 << 30


class VerifyFlags(enum.IntFlag):
    VERIFY_DEFAULT, VERIFY_X509_STRICT, VERIFY_X509_TRUSTED_FIRST, VERIFY_X509_PARTIAL_CHAIN = 0, 1 << 5, 1 << 15, 1 << 19


class SSLErrorNumber(enum.IntEnum):
    SSL_ERROR_SSL, SSL_ERROR_WANT_READ, SSL_ERROR_WANT_WRITE = 1, 2, 3
    SSL_ERROR_SYSCALL, SSL_ERROR_ZERO_RETURN, SSL_ERROR_EOF = 5, 6, 8


class Purpose(enum.Enum):
    SERVER_AUTH, CLIENT_AUTH = "1.3.6.1.5.5.7.3.1", "1.3.6.1.5.5.7.3.2"


for _constants in VerifyMode, _SSLMethod, Options, VerifyFlags, SSLErrorNumber:
    globals().update(_constants.__members__)


class SSLError(OSError):
    library = reason = None

    def __str__(self) -> str:
        return self.strerror or super().__str__()


class SSLZeroReturnError(SSLError):
    pass


class SSLWantReadError(SSLError):
    pass


class SSLWantWriteError(SSLError):
    pass


class SSLSyscallError(SSLError):
    pass


class SSLEOFError(SSLError):
    pass


class SSLCertVerificationError(SSLError, ValueError):
    reason: Any = "CERTIFICATE_VERIFY_FAILED"
    verify_code, verify_message = 1, ""


CertificateError = SSLCertVerificationError


def _failure(kind: str, message: str) -> SSLError:
    """Return the exception for an error that _tls reports."""
    if kind == "SSLCertVerificationError":
        cause = message.partition("x509: ")[2] or message
        error = SSLCertVerificationError(1, f"[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: {cause}")
        error.verify_message = cause
        return error
    return SSLEOFError(8, "EOF occurred in violation of protocol") if kind == "SSLEOFError" else SSLError(1, message)


def _want_read() -> SSLError:
    return SSLWantReadError(2, "The operation did not complete (read)")


def DER_cert_to_PEM_cert(der_cert_bytes: bytes) -> str:
    text = base64.b64encode(der_cert_bytes).decode()
    lines = "".join(text[i : i + 64] + "\n" for i in range(0, len(text), 64))
    return f"-----BEGIN CERTIFICATE-----\n{lines}-----END CERTIFICATE-----\n"


def PEM_cert_to_DER_cert(pem_cert_string: str) -> bytes:
    return base64.b64decode(pem_cert_string.split("-----")[2])


def _contents(path: Any) -> bytes:
    with open(path, "rb") as file:
        return file.read() + b"\n"


class _VerifyPaths:
    """Go finds the system's certificates itself, and also heeds these variables."""

    openssl_cafile_env, openssl_capath_env = "SSL_CERT_FILE", "SSL_CERT_DIR"

    def __init__(self) -> None:
        self.openssl_cafile = self.cafile = os.environ.get(self.openssl_cafile_env, "/etc/ssl/cert.pem")
        self.openssl_capath = self.capath = os.environ.get(self.openssl_capath_env, "/etc/ssl/certs")


get_default_verify_paths = _VerifyPaths


def _setting(name: str, convert: Callable[[Any], Any]) -> Any:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, convert(value)))


class _Settings:
    """What a context has as properties. Libraries that patch SSLContext reach them through super()."""

    _check_hostname, _verify_mode, _verify_flags = False, VerifyMode.CERT_NONE, VerifyFlags.VERIFY_DEFAULT
    _minimum_version, _maximum_version = TLSVersion.TLSv1_2, TLSVersion.MAXIMUM_SUPPORTED
    _options = Options.OP_NO_COMPRESSION | Options.OP_NO_SSLv3

    minimum_version, maximum_version = _setting("_minimum_version", TLSVersion), _setting("_maximum_version", TLSVersion)
    options, verify_flags = _setting("_options", Options), _setting("_verify_flags", VerifyFlags)

    @property
    def verify_mode(self) -> VerifyMode:
        return self._verify_mode

    @verify_mode.setter
    def verify_mode(self, mode: int) -> None:
        if self._check_hostname and not mode:
            raise ValueError("Cannot set verify_mode to CERT_NONE when check_hostname is enabled.")
        self._verify_mode = VerifyMode(mode)

    @property
    def check_hostname(self) -> bool:
        return self._check_hostname

    @check_hostname.setter
    def check_hostname(self, check: bool) -> None:
        self._check_hostname = bool(check)
        if check and not self._verify_mode:
            self._verify_mode = VerifyMode.CERT_REQUIRED


class SSLContext(_Settings):
    """Settings and trusted certificates for connections."""

    post_handshake_auth = hostname_checks_common_name = _system_roots = False
    keylog_filename = None
    _roots = _identity = b""
    _protocols: tuple[bytes, ...] = ()

    def __init__(self, protocol: int = _SSLMethod.PROTOCOL_TLS) -> None:
        if protocol == _SSLMethod.PROTOCOL_TLS_SERVER:
            raise NotImplementedError("krait has only the client side of TLS")
        self.protocol = _SSLMethod(protocol)
        self.check_hostname = protocol == _SSLMethod.PROTOCOL_TLS_CLIENT

    def load_verify_locations(self, cafile: Any = None, capath: Any = None, cadata: Any = None) -> None:
        if cafile is capath is cadata is None:
            raise TypeError("cafile, capath and cadata cannot be all omitted")
        if cafile is not None:
            if b"-----BEGIN CERTIFICATE-----" not in (certificates := _contents(cafile)):
                raise SSLError(1, "[X509: NO_CERTIFICATE_OR_CRL_FOUND] no certificate or crl found")
            self._roots += certificates
        if capath is not None and os.path.isdir(capath):
            hashed = [entry for entry in os.scandir(os.fsdecode(capath)) if entry.name.rpartition(".")[2].isdigit()]
            self._roots += b"".join(_contents(entry) for entry in hashed if entry.is_file())
        if cadata is not None:
            self._roots += (cadata if isinstance(cadata, str) else DER_cert_to_PEM_cert(cadata)).encode() + b"\n"

    def set_default_verify_paths(self) -> None:
        self._system_roots = True

    def load_default_certs(self, purpose: Purpose = Purpose.SERVER_AUTH) -> None:
        self.set_default_verify_paths()

    def load_cert_chain(self, certfile: Any, keyfile: Any = None, password: Any = None) -> None:
        if password is not None:
            raise NotImplementedError("krait cannot read encrypted keys")
        self._identity = _contents(certfile) + (b"" if keyfile is None else _contents(keyfile))

    def set_alpn_protocols(self, alpn_protocols: Any) -> None:
        self._protocols = tuple(name.encode("ascii") for name in alpn_protocols)

    def set_ciphers(self, cipherlist: str) -> None:
        """Accept a list that admits the only ciphers that krait offers up to TLS 1.2."""
        if not {"ALL", "DEFAULT", "HIGH", "ECDHE", "ECDHE+AESGCM", "ECDH+AESGCM"} & set(cipherlist.split(":")):
            raise SSLError(1, "No cipher can be selected: krait has only ECDHE+AESGCM")

    def _versions(self) -> tuple[int, int]:
        lowest, highest = (
            {-2: TLSVersion.TLSv1, -1: TLSVersion.TLSv1_3}.get(v, v) for v in (self._minimum_version, self._maximum_version)
        )
        allowed = [v for v in TLSVersion if lowest <= v <= highest and not self._options & Options["OP_NO_" + v.name]]
        if not allowed:
            raise SSLError(1, "no protocols available")
        return min(allowed), max(allowed)

    def wrap_bio(
        self, incoming: MemoryBIO, outgoing: MemoryBIO, server_side: bool = False, server_hostname: Any = None,
        session: Any = None,
    ) -> SSLObject:  # fmt: skip
        if server_side:
            raise NotImplementedError("krait has only the client side of TLS")
        return SSLObject(self, incoming, outgoing, server_hostname)

    def wrap_socket(
        self, sock: socket.socket, server_side: bool = False, do_handshake_on_connect: bool = True,
        suppress_ragged_eofs: bool = True, server_hostname: Any = None, session: Any = None,
    ) -> SSLSocket:  # fmt: skip
        tls = self.wrap_bio(MemoryBIO(), MemoryBIO(), server_side, server_hostname)
        return SSLSocket(sock, tls, do_handshake_on_connect, suppress_ragged_eofs)


def create_default_context(
    purpose: Purpose = Purpose.SERVER_AUTH, *, cafile: Any = None, capath: Any = None, cadata: Any = None
) -> SSLContext:
    """Return a context that checks the server's certificate and name."""
    client = purpose is Purpose.SERVER_AUTH
    context = SSLContext(_SSLMethod.PROTOCOL_TLS_CLIENT if client else _SSLMethod.PROTOCOL_TLS_SERVER)
    if cafile or capath or cadata:
        context.load_verify_locations(cafile, capath, cadata)
    else:
        context.load_default_certs()
    return context


def _create_unverified_context() -> SSLContext:
    return SSLContext()


_create_default_https_context, _create_stdlib_context = create_default_context, _create_unverified_context


class MemoryBIO:
    """A queue of bytes between a connection and whatever does its I/O."""

    def __init__(self) -> None:
        self._data, self._ended = bytearray(), False

    @property
    def pending(self) -> int:
        return len(self._data)

    @property
    def eof(self) -> bool:
        return self._ended and not self._data

    def read(self, n: int = -1, /) -> bytes:
        data = bytes(self._data[: None if n < 0 else n])
        del self._data[: len(data)]
        return data

    def write(self, data: Any, /) -> int:
        self._data += data
        return memoryview(data).nbytes

    def write_eof(self) -> None:
        self._ended = True


class SSLObject:
    """A connection that reads and writes MemoryBIOs."""

    server_side = False

    def __init__(self, context: SSLContext, incoming: MemoryBIO, outgoing: MemoryBIO, hostname: Any) -> None:
        if context.check_hostname and not hostname:
            raise ValueError("check_hostname requires server_hostname")
        if isinstance(hostname, str):
            hostname = hostname.encode("ascii" if hostname.isascii() else "idna")
        self.context, self.server_hostname = context, hostname and hostname.decode("ascii")
        self._incoming, self._outgoing, self._plain = incoming, outgoing, MemoryBIO()
        self._state: Any = None
        self._client = Client(
            self.server_hostname or "", bool(context.verify_mode), context.check_hostname, context._roots,
            context._system_roots, context._identity, context._versions(), context._protocols,
        )  # fmt: skip

    def _step(self, operation: Callable[..., Any], *args: Any) -> Any:
        self._client.feed(self._incoming.read(), self._incoming.eof)
        try:
            return operation(*args)
        finally:
            self._outgoing.write(self._client.drain())

    def do_handshake(self) -> None:
        if self._state is None:
            if not self._step(self._client.handshake):
                raise _want_read()
            self._state = self._client.state()

    def read(self, len: int = 1024, buffer: Any = None) -> Any:
        self.do_handshake()
        if not self._plain.pending:
            if (record := self._step(self._client.read)) is None:
                raise _want_read()
            self._plain.write(record)
        if buffer is None:
            return self._plain.read(len)
        view = memoryview(buffer).cast("B")
        data = memoryview(self._plain.read(min(len or view.nbytes, view.nbytes)))
        view[: data.nbytes] = data
        return data.nbytes

    def write(self, data: Any) -> int:
        self.do_handshake()
        return self._step(self._client.write, data)

    def pending(self) -> int:
        return self._plain.pending

    def unwrap(self) -> None:
        self._step(self._client.close_write)
        while self.read():
            pass

    def getpeercert(self, binary_form: bool = False) -> Any:
        if self._state is None:
            raise ValueError("handshake not done yet")
        certificate, name, other_names = self._state[3:]
        if binary_form:
            return certificate
        return {"subject": ((("commonName", name),),), "subjectAltName": other_names} if self.context.verify_mode else {}

    def version(self) -> str | None:
        return self._state and TLSVersion(self._state[0]).name.replace("_", ".")

    def cipher(self) -> tuple[str, str | None, int] | None:
        return self._state and (self._state[1], self.version(), 128 if "_128_" in self._state[1] else 256)

    def selected_alpn_protocol(self) -> str | None:
        return self._state and self._state[2] or None

    def compression(self) -> None:
        """Return None: connections are never compressed."""


class SSLSocket(socket.socket):
    """A socket whose data goes through an SSLObject."""

    def __init__(self, sock: socket.socket, tls: SSLObject, handshake: bool, suppress_ragged_eofs: bool) -> None:
        timeout = sock.gettimeout()
        super().__init__(sock.family, sock.type, sock.proto, sock.detach())
        self.settimeout(timeout)
        self._tls, self.do_handshake_on_connect, self.suppress_ragged_eofs = tls, handshake, suppress_ragged_eofs
        try:
            self.getpeername()
        except OSError:
            return
        self._connected()

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_tls"), name)

    def _connected(self) -> None:
        try:
            if self.do_handshake_on_connect:
                self.do_handshake()
        except BaseException:
            self.close()
            raise

    def _flush(self) -> None:
        queue = self._tls._outgoing
        while queue.pending:
            try:
                queue.read(super().send(bytes(queue._data[: 1 << 16])))
            except BlockingIOError:
                raise SSLWantWriteError(3, "The operation did not complete (write)") from None

    def _complete(self, operation: Callable[..., Any], *args: Any) -> Any:
        """Do the I/O that an operation needs, until it succeeds."""
        while True:
            try:
                return operation(*args)
            except SSLWantReadError:
                self._flush()
            try:
                data = super().recv(1 << 16)
            except BlockingIOError:
                raise _want_read() from None
            self._tls._incoming.write(data)
            if not data:
                self._tls._incoming.write_eof()

    def connect(self, address: Any) -> None:
        super().connect(address)
        self._connected()

    def do_handshake(self) -> None:
        self._complete(self._tls.do_handshake)
        self._flush()

    def read(self, len: int = 1024, buffer: Any = None) -> Any:
        self.do_handshake()
        try:
            return self._complete(self._tls.read, len, buffer)
        except SSLEOFError:
            if not self.suppress_ragged_eofs:
                raise
            return b"" if buffer is None else 0

    def recv(self, buflen: int = 1024, flags: int = 0) -> bytes:
        return self.read(buflen)

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        return self.read(nbytes, buffer)

    def send(self, data: Any, flags: int = 0) -> int:
        self.do_handshake()
        count = self._tls.write(data)
        try:
            self._flush()
        except SSLWantWriteError:
            pass  # the data has been accepted, and the next operation sends the rest
        return count

    write = send

    def sendall(self, data: Any, flags: int = 0) -> None:
        self.send(data)
        self._flush()

    def unwrap(self) -> socket.socket:
        self._complete(self._tls.unwrap)
        self._flush()
        return socket.socket(self.family, self.type, self.proto, self.detach())

    def _refuse(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("this operation would bypass TLS")

    accept = dup = recvfrom = sendto = sendfile = _refuse

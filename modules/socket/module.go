// Package socket is the module _socket, for Unix, IPv4 and IPv6 sockets.
package socket

import (
	"math/bits"
	"os"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// Module is _socket.
//
//krait:module _socket
var Module = &py.ModuleDef{Name: "_socket", Doc: "Sockets, on which module socket is built.", Init: initModule}

// defaultTimeout is that of new sockets, in seconds, or blocks.
var defaultTimeout float64 = blocks

func initModule(t *py.Thread, m *py.Module) error {
	for name, n := range map[string]int{
		"AF_UNSPEC": unix.AF_UNSPEC, "AF_UNIX": unix.AF_UNIX, "AF_INET": unix.AF_INET, "AF_INET6": unix.AF_INET6,
		"SOCK_STREAM": unix.SOCK_STREAM, "SOCK_DGRAM": unix.SOCK_DGRAM, "SOCK_RAW": unix.SOCK_RAW, "SOCK_SEQPACKET": unix.SOCK_SEQPACKET,
		"SOL_SOCKET": unix.SOL_SOCKET, "SOMAXCONN": unix.SOMAXCONN, "SO_BROADCAST": unix.SO_BROADCAST, "SO_ERROR": unix.SO_ERROR,
		"SO_KEEPALIVE": unix.SO_KEEPALIVE, "SO_LINGER": unix.SO_LINGER, "SO_RCVBUF": unix.SO_RCVBUF, "SO_SNDBUF": unix.SO_SNDBUF,
		"SO_REUSEADDR": unix.SO_REUSEADDR, "SO_REUSEPORT": unix.SO_REUSEPORT, "SO_TYPE": unix.SO_TYPE,
		"IPPROTO_IP": unix.IPPROTO_IP, "IPPROTO_IPV6": unix.IPPROTO_IPV6, "IPPROTO_TCP": unix.IPPROTO_TCP, "IPPROTO_UDP": unix.IPPROTO_UDP,
		"SOL_TCP": unix.IPPROTO_TCP, "IPV6_V6ONLY": unix.IPV6_V6ONLY, "TCP_NODELAY": unix.TCP_NODELAY, "INADDR_ANY": 0,
		"SHUT_RD": unix.SHUT_RD, "SHUT_WR": unix.SHUT_WR, "SHUT_RDWR": unix.SHUT_RDWR,
		"MSG_DONTWAIT": unix.MSG_DONTWAIT, "MSG_OOB": unix.MSG_OOB, "MSG_PEEK": unix.MSG_PEEK, "MSG_WAITALL": unix.MSG_WAITALL,
		"AI_PASSIVE": aiPassive, "AI_CANONNAME": aiCanonName, "AI_NUMERICHOST": aiNumericHost, "AI_ADDRCONFIG": 32,
		"EAI_NONAME": eaiNoName, "EAI_SERVICE": eaiService,
	} {
		m.Add(name, py.Int(n))
	}
	m.AddTypes(socketType)
	m.Add("SocketType", socketType.Value())
	m.Add("error", py.OSError.Value())
	m.Add("timeout", py.TimeoutError.Value())
	m.Add("has_ipv6", py.True)
	if err := t.AddException(m, "socket.herror", py.OSError); err != nil {
		return err
	}
	return t.AddException(m, "socket.gaierror", py.OSError)
}

//krait:func _socket.getdefaulttimeout()
func getDefaultTimeout() py.Value { return timeoutValue(defaultTimeout) }

//krait:func _socket.setdefaulttimeout(timeout, /)
func setDefaultTimeout(t *py.Thread, v py.Value) error { return parseTimeout(t, v, &defaultTimeout) }

//krait:func _socket.gethostname()
func hostname(t *py.Thread) (string, error) {
	name, err := os.Hostname()
	if err != nil {
		return "", t.OSError(err)
	}
	return name, nil
}

//krait:func _socket.htons(x, /)
//krait:func _socket.ntohs(x, /)
func swap16(x int) int { return int(bits.ReverseBytes16(uint16(x))) }

//krait:func _socket.htonl(x, /)
//krait:func _socket.ntohl(x, /)
func swap32(x int) int { return int(bits.ReverseBytes32(uint32(x))) }

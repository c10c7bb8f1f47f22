package socket

import (
	"context"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// The flags and errors of getaddrinfo.
const (
	aiPassive     = 1
	aiCanonName   = 2
	aiNumericHost = 4
	eaiNoName     = -2
	eaiService    = -8
)

func lookupError(t *py.Thread, class string, code int, msg string) error {
	typ, err := t.ImportAttr("_socket", class)
	if err != nil {
		return err
	}
	exc, err := t.Call(typ, py.Int(code), py.String(msg))
	if err != nil {
		return err
	}
	return t.Throw(py.Cast[py.Exception](exc))
}

func familyOf(ip netip.Addr) int {
	if ip.Is4() {
		return unix.AF_INET
	}
	return unix.AF_INET6
}

// resolve returns the addresses of a host in a family, which may be AF_UNSPEC.
func resolve(t *py.Thread, host string, family int, numericOnly bool) (found []netip.Addr, err error) {
	var candidates []netip.Addr
	if ip, err := netip.ParseAddr(host); err == nil {
		candidates = append(candidates, ip)
	} else if !numericOnly {
		t.Interp.Runtime.Blocking(t, func() {
			ips, _ := net.DefaultResolver.LookupNetIP(context.Background(), "ip", host) // any failure leaves none
			for _, ip := range ips {
				candidates = append(candidates, ip.Unmap())
			}
		})
	}
	for _, ip := range candidates {
		if family == unix.AF_UNSPEC || family == familyOf(ip) {
			found = append(found, ip)
		}
	}
	if found == nil {
		err = lookupError(t, "gaierror", eaiNoName, "Name or service not known")
	}
	return found, err
}

func sockaddr(ip netip.Addr, port int) unix.Sockaddr {
	if ip.Is4() {
		return &unix.SockaddrInet4{Addr: ip.As4(), Port: port}
	}
	return &unix.SockaddrInet6{Addr: ip.As16(), Port: port}
}

// parseAddress converts the address given to a method of s.
func (s *socket) parseAddress(t *py.Thread, method string, v py.Value) (unix.Sockaddr, error) {
	if s.family == unix.AF_UNIX {
		if name, ok := py.AsStr(v); ok {
			return &unix.SockaddrUnix{Name: name.S}, nil
		}
		name, err := t.AsBytes(v)
		return &unix.SockaddrUnix{Name: string(name)}, err
	}
	pair, ok := py.As[py.Tuple](v, py.TupleType)
	if !ok || pair.N < 2 {
		return nil, t.Errorf(py.TypeError, "%s(): AF_INET address must be tuple, not %s", method, v.Type().Name)
	}
	host, err := t.FSPath(pair.Items()[0])
	if err != nil {
		return nil, err
	}
	port, err := t.AsInt(pair.Items()[1])
	switch {
	case err != nil:
		return nil, err
	case port != int(uint16(port)):
		return nil, t.Errorf(py.OverflowError, "%s(): port must be 0-65535.", method)
	case host == "<broadcast>":
		host = "255.255.255.255"
	case host == "" && s.family == unix.AF_INET:
		host = "0.0.0.0"
	case host == "":
		host = "::"
	}
	ips, err := resolve(t, host, s.family, false)
	if err != nil {
		return nil, err
	}
	return sockaddr(ips[0], port), nil
}

func addressValue(address unix.Sockaddr) py.Value {
	switch a := address.(type) {
	case *unix.SockaddrInet4:
		return py.NewTuple(py.String(netip.AddrFrom4(a.Addr).String()), py.Int(a.Port)).Value()
	case *unix.SockaddrInet6:
		return py.NewTuple(py.String(netip.AddrFrom16(a.Addr).String()), py.Int(a.Port), py.Int(0), py.Int(int(a.ZoneId))).Value()
	case *unix.SockaddrUnix:
		if abstract, ok := strings.CutPrefix(a.Name, "@"); ok && abstract != "" {
			return py.NewBytes([]byte("\x00" + abstract))
		} else if ok {
			return py.String("")
		}
		return py.String(a.Name)
	}
	return py.None
}

func portNumber(t *py.Thread, v py.Value) (int, error) {
	if v.IsNone() {
		return 0, nil
	} else if py.IsIntLike(v) {
		return t.AsInt(v)
	}
	service, err := t.FSPath(v)
	if err != nil {
		return 0, err
	}
	port, err := strconv.Atoi(service)
	if err != nil {
		if port, err = net.LookupPort("tcp", service); err != nil {
			return 0, lookupError(t, "gaierror", eaiService, "Servname not supported for ai_socktype")
		}
	}
	return port, nil
}

//krait:func _socket.getaddrinfo(host, port, family=0, type=0, proto=0, flags=0)
func addressInfo(t *py.Thread, host, service py.Value, family, kind, _, flags int) (*py.List, error) {
	port, err := portNumber(t, service)
	if err != nil {
		return nil, err
	}
	ips, name := []netip.Addr{netip.IPv6Loopback(), netip.AddrFrom4([4]byte{127, 0, 0, 1})}, ""
	if !host.IsNone() {
		if name, err = t.FSPath(host); err == nil {
			ips, err = resolve(t, name, family, flags&aiNumericHost != 0)
		}
	} else if flags&aiPassive != 0 {
		ips = []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
	}
	if flags&aiCanonName == 0 {
		name = ""
	}
	rows := py.NewList()
	for _, ip := range ips {
		for _, pair := range [][2]int{{unix.SOCK_STREAM, unix.IPPROTO_TCP}, {unix.SOCK_DGRAM, unix.IPPROTO_UDP}} {
			if (family == unix.AF_UNSPEC || family == familyOf(ip)) && (kind == 0 || kind == pair[0]) {
				rows.Append(py.NewTuple(py.Int(familyOf(ip)), py.Int(pair[0]), py.Int(pair[1]), py.String(name), addressValue(sockaddr(ip, port))).Value())
			}
		}
	}
	return rows, err
}

//krait:func _socket.gethostbyname(host, /)
func hostByName(t *py.Thread, host string) (string, error) {
	ips, err := resolve(t, host, unix.AF_INET, false)
	if err != nil {
		return "", err
	}
	return ips[0].String(), nil
}

//krait:func _socket.gethostbyaddr(host, /)
func hostByAddress(t *py.Thread, host string) (*py.Tuple, error) {
	ips, err := resolve(t, host, unix.AF_UNSPEC, false)
	if err != nil {
		return nil, err
	}
	var names []string
	t.Interp.Runtime.Blocking(t, func() { names, err = net.LookupAddr(ips[0].String()) })
	if len(names) == 0 {
		return nil, lookupError(t, "herror", 1, "Unknown host")
	}
	return py.NewTuple(py.String(strings.TrimSuffix(names[0], ".")), py.NewList().Value(), py.NewList(py.String(ips[0].String())).Value()), nil
}

//krait:func _socket.inet_pton(af, ip, /)
func pack(t *py.Thread, family int, text string) ([]byte, error) {
	ip, err := netip.ParseAddr(text)
	if err != nil || familyOf(ip) != family {
		return nil, t.Errorf(py.OSError, "illegal IP address string passed to inet_pton")
	}
	return ip.AsSlice(), nil
}

//krait:func _socket.inet_ntop(af, packed_ip, /)
func unpack(t *py.Thread, family int, packed []byte) (string, error) {
	ip, ok := netip.AddrFromSlice(packed)
	if !ok || familyOf(ip) != family {
		return "", t.Errorf(py.ValueError, "invalid length of packed IP address string")
	}
	return ip.String(), nil
}

//krait:func _socket.inet_aton(ip_addr, /)
func pack4(t *py.Thread, text string) ([]byte, error) { return pack(t, unix.AF_INET, text) }

//krait:func _socket.inet_ntoa(packed_ip, /)
func unpack4(t *py.Thread, packed []byte) (string, error) { return unpack(t, unix.AF_INET, packed) }

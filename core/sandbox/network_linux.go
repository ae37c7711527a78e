package sandbox

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// closeNetwork lets the calling thread, and all that it starts, open only local sockets.
// Landlock's own rights for this miss Multipath TCP, with which Go listens, and UDP on most kernels.
func closeNetwork() error {
	native, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !known {
		return fmt.Errorf("the network cannot be closed on %s", runtime.GOARCH)
	}
	// These are offsets in the kernel's seccomp_data, and the bit of x32's system calls.
	const call, architecture, firstArgument, x32 = 0, 4, 16, 1 << 30
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skip := func(test uint16, value uint32, ifTrue, ifFalse uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: ifTrue, Jf: ifFalse}
	}
	answer := func(action uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
	}
	allow, refuse, absent := answer(unix.SECCOMP_RET_ALLOW), answer(unix.SECCOMP_RET_ERRNO|uint32(unix.EACCES)), answer(unix.SECCOMP_RET_ERRNO|uint32(unix.ENOSYS))
	filter := []unix.SockFilter{
		// 32-bit programs number their calls otherwise, and io_uring opens sockets with none.
		load(architecture),
		skip(unix.BPF_JEQ, native, 1, 0), answer(unix.SECCOMP_RET_KILL_PROCESS),
		load(call),
		skip(unix.BPF_JGE, x32, 0, 1), absent,
		skip(unix.BPF_JEQ, unix.SYS_IO_URING_SETUP, 0, 1), absent,
		skip(unix.BPF_JEQ, unix.SYS_SOCKET, 1, 0), allow,
		load(firstArgument),
		skip(unix.BPF_JEQ, unix.AF_UNIX, 0, 1), allow,
		skip(unix.BPF_JEQ, unix.AF_NETLINK, 0, 1), allow,
		refuse,
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return fmt.Errorf("closing the network: %w", errno)
	}
	return nil
}

/* Fortified headers define some of these functions inline. */
#undef _FORTIFY_SOURCE

#include "sampler/cs-real.h"
#include "sampler/cs-sampled-thread.h"
#include "sampler/cs-signals.h"

/* The kernel restarts most system calls after a signal, but these return early. */

#define WRAP_WAIT(type, name, parameters, ...)                                                     \
  CS_EXPORT type name parameters                                                                   \
  {                                                                                                \
    const bool is_held = cs_thread_begin_wait (CS_REAL (name));                                    \
    sigset_t copy __attribute__ ((unused));                                                        \
    const type result = CS_REAL (name) (__VA_ARGS__);                                              \
                                                                                                   \
    if (is_held)                                                                                   \
      cs_thread_end_wait ();                                                                       \
    return result;                                                                                 \
  }

/* A signal's handler may leave a wait by a jump. */
#define WRAP_JUMP(name)                                                                            \
  CS_EXPORT void name (sigjmp_buf place, int value)                                                \
  {                                                                                                \
    cs_thread_end_wait ();                                                                         \
    CS_REAL (name) (place, value);                                                                 \
    __builtin_unreachable ();                                                                      \
  }

/* A mask for the time of the wait must hold our signal, and a set to wait for must not. */
#define MASK(set) cs_adjust_signal_set (set, &copy, true)
#define AWAITED(set) cs_adjust_signal_set (set, &copy, false)

typedef const struct timespec *Time;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
/* clang-format off */
WRAP_WAIT (unsigned, sleep, (unsigned seconds), seconds)
WRAP_WAIT (int, usleep, (useconds_t time), time)
WRAP_WAIT (int, nanosleep, (Time time, struct timespec *rest), time, rest)
WRAP_WAIT (int, thrd_sleep, (Time time, struct timespec *rest), time, rest)
WRAP_WAIT (int, clock_nanosleep, (clockid_t clock, int flags, Time time, struct timespec *rest),
           clock, flags, time, rest)

WRAP_WAIT (int, poll, (struct pollfd *fds, nfds_t n, int time), fds, n, time)
WRAP_WAIT (int, __poll_chk, (struct pollfd *fds, nfds_t n, int time, size_t size),
           fds, n, time, size)
WRAP_WAIT (int, ppoll, (struct pollfd *fds, nfds_t n, Time time, const sigset_t *mask),
           fds, n, time, MASK (mask))
WRAP_WAIT (int, __ppoll_chk,
           (struct pollfd *fds, nfds_t n, Time time, const sigset_t *mask, size_t size),
           fds, n, time, MASK (mask), size)
WRAP_WAIT (int, select, (int n, fd_set *in, fd_set *out, fd_set *other, struct timeval *time),
           n, in, out, other, time)
WRAP_WAIT (int, pselect,
           (int n, fd_set *in, fd_set *out, fd_set *other, Time time, const sigset_t *mask),
           n, in, out, other, time, MASK (mask))
WRAP_WAIT (int, epoll_wait, (int fd, struct epoll_event *events, int n, int time),
           fd, events, n, time)
WRAP_WAIT (int, epoll_pwait,
           (int fd, struct epoll_event *events, int n, int time, const sigset_t *mask),
           fd, events, n, time, MASK (mask))

WRAP_WAIT (int, pause, (void), )
WRAP_WAIT (int, sigsuspend, (const sigset_t *mask), MASK (mask))
WRAP_WAIT (int, sigwaitinfo, (const sigset_t *set, siginfo_t *info), AWAITED (set), info)
WRAP_WAIT (int, sigtimedwait, (const sigset_t *set, siginfo_t *info, Time time),
           AWAITED (set), info, time)

WRAP_WAIT (int, sem_timedwait, (sem_t *semaphore, Time time), semaphore, time)
WRAP_WAIT (int, semop, (int id, struct sembuf *steps, size_t n), id, steps, n)
WRAP_WAIT (int, semtimedop, (int id, struct sembuf *steps, size_t n, Time time), id, steps, n, time)
WRAP_WAIT (int, msgsnd, (int id, const void *message, size_t size, int flags),
           id, message, size, flags)
WRAP_WAIT (ssize_t, msgrcv, (int id, void *message, size_t size, long type, int flags),
           id, message, size, type, flags)

#if __GLIBC_PREREQ (2, 30)
WRAP_WAIT (int, sem_clockwait, (sem_t *semaphore, clockid_t clock, Time time),
           semaphore, clock, time)
#endif
#if __GLIBC_PREREQ (2, 35)
WRAP_WAIT (int, epoll_pwait2,
           (int fd, struct epoll_event *events, int n, Time time, const sigset_t *mask),
           fd, events, n, time, MASK (mask))
#endif

/* These fail on a socket with a timeout, or stop at what they have moved so far. */
WRAP_WAIT (ssize_t, read, (int fd, void *data, size_t size), fd, data, size)
WRAP_WAIT (ssize_t, __read_chk, (int fd, void *data, size_t size, size_t room),
           fd, data, size, room)
WRAP_WAIT (ssize_t, readv, (int fd, const struct iovec *parts, int n), fd, parts, n)
WRAP_WAIT (ssize_t, write, (int fd, const void *data, size_t size), fd, data, size)
WRAP_WAIT (ssize_t, writev, (int fd, const struct iovec *parts, int n), fd, parts, n)
WRAP_WAIT (int, accept, (int fd, __SOCKADDR_ARG peer, socklen_t *length), fd, peer, length)
WRAP_WAIT (int, accept4, (int fd, __SOCKADDR_ARG peer, socklen_t *length, int flags),
           fd, peer, length, flags)
WRAP_WAIT (int, connect, (int fd, __CONST_SOCKADDR_ARG peer, socklen_t length), fd, peer, length)
WRAP_WAIT (ssize_t, recv, (int fd, void *data, size_t size, int flags), fd, data, size, flags)
WRAP_WAIT (ssize_t, __recv_chk, (int fd, void *data, size_t size, size_t room, int flags),
           fd, data, size, room, flags)
WRAP_WAIT (ssize_t, recvfrom,
           (int fd, void *data, size_t size, int flags, __SOCKADDR_ARG peer, socklen_t *length),
           fd, data, size, flags, peer, length)
WRAP_WAIT (ssize_t, __recvfrom_chk,
           (int fd, void *data, size_t size, size_t room, int flags, __SOCKADDR_ARG peer,
            socklen_t *length),
           fd, data, size, room, flags, peer, length)
WRAP_WAIT (ssize_t, recvmsg, (int fd, struct msghdr *message, int flags), fd, message, flags)
WRAP_WAIT (ssize_t, send, (int fd, const void *data, size_t size, int flags), fd, data, size, flags)
WRAP_WAIT (ssize_t, sendto,
           (int fd, const void *data, size_t size, int flags, __CONST_SOCKADDR_ARG peer,
            socklen_t length),
           fd, data, size, flags, peer, length)
WRAP_WAIT (ssize_t, sendmsg, (int fd, const struct msghdr *message, int flags), fd, message, flags)

WRAP_JUMP (longjmp)
WRAP_JUMP (_longjmp)
WRAP_JUMP (siglongjmp)
WRAP_JUMP (__longjmp_chk)
/* clang-format on */
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/msg.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

#include "sampler/cs-raw-format.h"

/* The sampler stands in front of some of the C library's functions, and reaches them through
 * CS_REAL(). */

#define CS_EXPORT __attribute__ ((visibility ("default")))

/* What fortified programs call in the place of poll(), read() and their kin. */
ssize_t __read_chk (int fd, void *data, size_t size, size_t room);
ssize_t __recv_chk (int fd, void *data, size_t size, size_t room, int flags);
ssize_t __recvfrom_chk (int fd,
                        void *data,
                        size_t size,
                        size_t room,
                        int flags,
                        __SOCKADDR_ARG peer,
                        socklen_t *length);
_Noreturn void __longjmp_chk (sigjmp_buf place, int value);
int __poll_chk (struct pollfd *fds, nfds_t n, int timeout, size_t size);
int __ppoll_chk (struct pollfd *fds,
                 nfds_t n,
                 const struct timespec *timeout,
                 const sigset_t *mask,
                 size_t size);

/* clang-format off */
#define CS_FOR_EACH_REAL(X)                                                                        \
  X (_exit) X (dlclose) X (execve) X (execvpe) X (fexecve) X (posix_spawn) X (posix_spawnp)        \
  X (pthread_create) X (thrd_create)                                                               \
  X (__sysv_signal) X (pthread_sigmask) X (sigaction) X (signal) X (signalfd) X (sigprocmask)      \
  X (sigwait) X (longjmp) X (_longjmp) X (siglongjmp) X (__longjmp_chk)                            \
  X (__poll_chk) X (__ppoll_chk) X (clock_nanosleep) X (epoll_pwait) X (epoll_wait) X (msgrcv)     \
  X (msgsnd) X (nanosleep) X (pause) X (poll) X (ppoll) X (pselect) X (select) X (sem_timedwait)   \
  X (semop) X (semtimedop) X (sigsuspend) X (sigtimedwait) X (sigwaitinfo) X (sleep)               \
  X (thrd_sleep) X (usleep) X (epoll_pwait2) X (sem_clockwait)                                     \
  X (__read_chk) X (__recv_chk) X (__recvfrom_chk) X (accept) X (accept4) X (connect) X (read)     \
  X (readv) X (recv) X (recvfrom) X (recvmsg) X (send) X (sendmsg) X (sendto) X (write) X (writev)
/* clang-format on */

#define CS_NAME_REAL(name) CS_REAL_##name,

typedef enum
{
  CS_FOR_EACH_REAL (CS_NAME_REAL) CS_N_REALS
} CsReal;

#define CS_REAL(name) ((__typeof__ (&(name))) cs_find_real (CS_REAL_##name))

/* The first call looks them all up, so later ones are safe in a signal handler. */
void *cs_find_real (CsReal which);

/* System calls that are no cancellation points, as those of the C library are. */

static inline int
cs_open (const char *path, int flags)
{
  return (int) syscall (SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0666);
}

static inline ssize_t
cs_read (int fd, void *buffer, size_t size)
{
  return syscall (SYS_read, fd, buffer, size);
}

static inline int
cs_close (int fd)
{
  return (int) syscall (SYS_close, fd);
}

static inline int64_t
cs_read_clock (clockid_t clock)
{
  struct timespec now = { 0 };

  clock_gettime (clock, &now);
  return (int64_t) now.tv_sec * CS_NANOSECONDS + now.tv_nsec;
}

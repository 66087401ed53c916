#pragma once

#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "sampler/cs-raw-format.h"

/* All of this is safe in a signal handler.
 *
 * System calls that are no cancellation points, and that no other library has hooked, as MPI's
 * transports do with mmap(). */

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

/* Maps memory that is shared with the file, or private if @fd is negative. */
static inline void *
cs_map (size_t size, int fd, uint64_t offset)
{
  return (void *) syscall (SYS_mmap, NULL, size, PROT_READ | PROT_WRITE,
                           fd >= 0 ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS, fd, offset);
}

static inline void
cs_unmap (void *pages, size_t size)
{
  syscall (SYS_munmap, pages, size);
}

static inline pid_t
cs_get_thread_id (void)
{
  return (pid_t) syscall (SYS_gettid);
}

/* Reads a file of /proc/self/task/@thread as a string, which is empty on failure. */
void cs_read_thread_file (pid_t thread, const char *name, char *text, size_t size);

/* Replaces strtoull(), which reads the locale, and so is not safe in a signal handler. */
uint64_t cs_parse_hexadecimal (const char *text);

/* A random time or count near @mean, so that samples cannot fall into step with the program. @state
 * may start with any value. */
uint64_t cs_draw_period (uint64_t *state, uint64_t mean);

static inline struct timespec
cs_to_timespec (uint64_t nanoseconds)
{
  return (struct timespec){ (time_t) (nanoseconds / CS_NANOSECONDS),
                            (long) (nanoseconds % CS_NANOSECONDS) };
}

static inline int64_t
cs_read_clock (clockid_t clock)
{
  struct timespec now = { 0 };

  clock_gettime (clock, &now);
  return (int64_t) now.tv_sec * CS_NANOSECONDS + now.tv_nsec;
}

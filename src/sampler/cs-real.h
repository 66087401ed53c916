#pragma once

#include <dlfcn.h>
#include <pthread.h>
#include <pty.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <threads.h>
#include <unistd.h>

#include "sampler/cs-system.h"

/* The sampler intercepts some of the C library's functions, and calls the real ones through
 * CS_REAL(). */

#define CS_EXPORT __attribute__ ((visibility ("default")))

/* clang-format off */
#define CS_FOR_EACH_REAL(X)                                                                        \
  X (_exit) X (dlclose) X (execve) X (execvpe) X (fexecve) X (posix_spawn) X (posix_spawnp)        \
  X (pthread_create) X (thrd_create) X (setns) X (unshare) X (fork) X (forkpty) X (daemon)         \
  X (sched_yield)                                                                                  \
  X (__sysv_signal) X (pthread_sigmask) X (sigaction) X (sigaltstack) X (signal) X (sigprocmask)
/* clang-format on */

#define CS_NAME_REAL(name) CS_REAL_##name,

typedef enum
{
  CS_FOR_EACH_REAL (CS_NAME_REAL) CS_N_REALS
} CsReal;

#define CS_REAL(name) ((__typeof__ (&(name))) cs_find_real (CS_REAL_##name))

/* After the first call, it is safe in a signal handler. */
void *cs_find_real (CsReal which);

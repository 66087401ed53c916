#pragma once

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sampler/cs-raw-format.h"

/* Finds a process's rank. A process inherits the variables of every launcher above it, such as the
 * rank of a shell from `srun --pty`. The innermost launcher's variables are those that have
 * changed. */

/* The fingerprint of each launcher in the recorder's own environment, with spaces between. */
#define CS_RAW_LAUNCHERS_VARIABLE "CALLSCOPE_LAUNCHERS"

/* Followed by a number, this names an empty file beside the samples. It says that a job had that
 * many ranks. */
#define CS_RAW_SIZE_MARK "size-"

typedef enum
{
  CS_LAUNCHER_RANK,
  CS_LAUNCHER_SIZE,
  CS_LAUNCHER_JOB, /* this and the next are the same for all ranks of one job, and only for them */
  CS_LAUNCHER_STEP,
  CS_LAUNCHER_CHANNEL,
  CS_N_LAUNCHER_VARIABLES,
} CsLauncherVariable;

#define CS_N_LAUNCHERS 9
#define CS_LAUNCHER_SLURM (CS_N_LAUNCHERS - 1)

typedef uint64_t CsLauncherFingerprints[CS_N_LAUNCHERS];

typedef struct
{
  int64_t rank; /* -1 for none */
  int64_t size; /* 0 if unknown */
  int launcher;
} CsRawRank;

/* A launcher's variable, or NULL if it is not set. If nothing else distinguishes launchers, the
 * first counts as the innermost. */
static inline const char *
cs_launcher_get (char *const *environment, int launcher, CsLauncherVariable variable)
{
  static const char *const names[CS_N_LAUNCHERS][CS_N_LAUNCHER_VARIABLES] = {
    { "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "PMIX_NAMESPACE" },
    { "MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "MPIRUN_ID" },
    { "PMIX_RANK", NULL, "PMIX_NAMESPACE" },
    { "PMI_RANK", "PMI_SIZE", "PMI_JOBID", "PMI_KVSNAME", "PMI_FD" },
    { "JSM_NAMESPACE_RANK", "JSM_NAMESPACE_SIZE", "PMIX_NAMESPACE" },
    { "PALS_RANKID", NULL, "PALS_APID" },
    { "ALPS_APP_PE", NULL, "ALPS_APP_ID" },
    { "FLUX_TASK_RANK", "FLUX_JOB_SIZE", "FLUX_JOB_ID" },
    { "SLURM_PROCID", "SLURM_NTASKS", "SLURM_JOB_ID", "SLURM_STEP_ID" },
  };
  const char *name = names[launcher][variable];
  const size_t length = name != NULL ? strlen (name) : 0;

  for (; name != NULL && environment != NULL && *environment != NULL; environment++)
    if (**environment == *name && strncmp (*environment, name, length) == 0
        && (*environment)[length] == '=')
      return *environment + length + 1;
  return NULL;
}

/* The variable as a number, or -1. Slurm numbers its batch, external and interactive steps from
 * 2^32 down. */
static inline int64_t
cs_launcher_get_number (char *const *environment, int launcher, CsLauncherVariable variable)
{
  const char *text = cs_launcher_get (environment, launcher, variable);
  const unsigned long long number =
    text != NULL && *text >= '0' && *text <= '9' ? strtoull (text, NULL, 10) : ULLONG_MAX;

  return number <= INT32_MAX ? (int64_t) number : -1;
}

/* An FNV hash of the launcher's variables. */
static inline uint64_t
cs_launcher_get_fingerprint (char *const *environment, int launcher)
{
  uint64_t hash = 0xcbf29ce484222325;

  for (int variable = 0; variable < CS_N_LAUNCHER_VARIABLES; variable++)
    {
      const char *text = cs_launcher_get (environment, launcher, (CsLauncherVariable) variable);

      do
        hash = (hash ^ (text != NULL ? (unsigned char) *text : 0)) * 0x100000001b3;
      while (text != NULL && *text++ != '\0');
    }
  return hash;
}

/* The launcher's rank, or -1. A Slurm batch script has a rank too, but is not a step of a job. */
static inline int64_t
cs_launcher_get_rank (char *const *environment, int launcher)
{
  if (launcher == CS_LAUNCHER_SLURM
      && cs_launcher_get (environment, launcher, CS_LAUNCHER_JOB) != NULL
      && cs_launcher_get_number (environment, launcher, CS_LAUNCHER_STEP) < 0)
    return -1;
  return cs_launcher_get_number (environment, launcher, CS_LAUNCHER_RANK);
}

/* The rank from a launcher that is not among the @outer ones. One launcher may set several kinds of
 * variables, of which only some give the size. */
static inline CsRawRank
cs_find_inner_rank (char *const *environment, const CsLauncherFingerprints outer)
{
  CsRawRank found = { -1, 0, 0 };

  for (int i = 0; i < CS_N_LAUNCHERS && found.size == 0; i++)
    {
      const int64_t rank = cs_launcher_get_rank (environment, i);
      int64_t size;

      if (rank < 0 || cs_launcher_get_fingerprint (environment, i) == outer[i])
        continue;

      if (found.rank < 0)
        found = (CsRawRank){ rank, 0, i };
      size = cs_launcher_get_number (environment, i, CS_LAUNCHER_SIZE);
      if (rank == found.rank && size > rank)
        found.size = size;
    }
  return found;
}

/* The rank that a launcher inside the recorded command has given this process, or -1. It notes the
 * job's size beside the samples, so that a rank without samples is noticed. */
static inline int64_t
cs_raw_find_rank (void)
{
  const int saved_errno = errno;
  const char *folder = getenv (CS_RAW_FOLDER_VARIABLE);
  char *text = getenv (CS_RAW_LAUNCHERS_VARIABLE);
  CsLauncherFingerprints outer = { 0 };
  char mark[PATH_MAX];
  CsRawRank found;
  long fd;

  for (int i = 0; text != NULL && i < CS_N_LAUNCHERS; i++)
    outer[i] = strtoull (text, &text, 10);

  found = cs_find_inner_rank (environ, outer);
  if (found.size > 0 && folder != NULL
      && snprintf (mark, sizeof mark, "%s/" CS_RAW_SIZE_MARK "%d", folder, (int) found.size)
           < (int) sizeof mark
      && (fd = syscall (SYS_openat, AT_FDCWD, mark, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666))
           >= 0)
    syscall (SYS_close, fd);
  errno = saved_errno;
  return found.rank;
}

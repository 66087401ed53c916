#pragma once

#include <stdint.h>
#include <stdlib.h>

/* This process's rank, or -1. A Slurm batch script has a rank too, but is no step of a job. */
static inline int64_t
cs_raw_find_rank (void)
{
  static const char *const names[] = { "PMI_RANK",           "PMIX_RANK",   "OMPI_COMM_WORLD_RANK",
                                       "JSM_NAMESPACE_RANK", "PALS_RANKID", "FLUX_TASK_RANK",
                                       "SLURM_PROCID" };
  const int is_script = getenv ("SLURM_JOB_ID") != NULL && getenv ("SLURM_STEP_ID") == NULL;

  for (size_t i = 0; i < sizeof names / sizeof *names - is_script; i++)
    {
      const char *text = getenv (names[i]);

      if (text != NULL && *text >= '0' && *text <= '9')
        return (uint32_t) strtoul (text, NULL, 10);
    }
  return -1;
}

#pragma once

#include "model/cs-error.h"

G_BEGIN_DECLS

enum
{
  CS_EXIT_BAD_INPUT = 1,
  CS_EXIT_BAD_USAGE = 2,
  CS_EXIT_CHECK_FAILED = 3,
};

static inline int
cs_get_exit_status (const GError *error)
{
  if (g_error_matches (error, CS_ERROR, CS_ERROR_CHECK))
    return CS_EXIT_CHECK_FAILED;
  return g_error_matches (error, CS_ERROR, CS_ERROR_USAGE) ? CS_EXIT_BAD_USAGE : CS_EXIT_BAD_INPUT;
}

G_END_DECLS

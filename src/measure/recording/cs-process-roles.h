#pragma once

#include "measure/recording/cs-recorded-process.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title;             /* the program with the most cost, and not a script around it */
  gboolean has_several_programs; /* with significant cost */
} CsRunRoles;

/* Sorts @processes by their start, and decides each one's role in the run. If there are ranks,
 * wrappers and processes without a rank are left out, unless they have significant cost or
 * @keeps_all is set. @events is an array of CsSampledEvent. */
CsRunRoles
cs_processes_assign_roles (GPtrArray *processes, const GArray *events, gboolean keeps_all);

G_END_DECLS

#pragma once

#include "measure/recording/cs-recorded-process.h"

G_BEGIN_DECLS

typedef struct
{
  const char *title;             /* the program with the most cost, and not a script around it */
  gboolean has_several_programs; /* with real cost */
} CsRunRoles;

/* Sorts @processes by their start, and tells what each is to the run. Where there are ranks,
 * wrappers and processes without a rank are left out unless they have real cost, or it @keeps_all.
 * @events is an array of CsSampledEvent. */
CsRunRoles
cs_processes_assign_roles (GPtrArray *processes, const GArray *events, gboolean keeps_all);

G_END_DECLS

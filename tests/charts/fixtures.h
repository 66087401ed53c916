#pragma once

#include "analysis/cs-thread-values.h"

/* CPU time in seconds on these threads, which are in order. */
CsThreadValues *make_values_on (const CsThread *threads, const double *numbers, guint length);

/* The same on ranks from 0, each with @per_rank threads numbered 0, 3, 4, 5 and so on. */
CsThreadValues *make_values (const double *numbers, guint length, guint per_rank);

/* The arguments on one thread per rank. */
#define MAKE_VALUES(...)                                                                           \
  make_values ((const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ })), 1)

#pragma once

#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

#define N_SEEDS 25

/* 100 s on two ranks: main 10, solve 20 and 20 in a loop, walk 40 in two nested calls, and put 10.
 */
extern const char small_sketch[];

/* An XML profile in which main has 10, itself 2, and 3 are pruned. */
char *write_pruned_profile (void);

/* What @options leaves at zero is the default metric, any depth and a fine resolution. */
CsFlame *
try_flame (CsExperiment *experiment, CsViewKind kind, CsFlameOptions options, GError **error);
CsFlame *new_flame (const char *sketch, CsViewKind kind, CsFlameOptions options);

/* The first box with that name. */
guint find_box (const CsFlame *flame, const char *name);

G_END_DECLS

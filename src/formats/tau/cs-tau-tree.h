#pragma once

#include "formats/tau/cs-tau-names.h"

G_BEGIN_DECLS

/* A share of a thread's cost that no other one repeats. */
typedef struct
{
  CsNode node;
  gboolean is_sample;
  double calls; /* or samples */
  double exclusive;
  double inclusive; /* as stored, or NaN */
} CsTauCost;

/* What the files say of callers. */
typedef struct
{
  gboolean has_calls; /* some timer started others */
  gboolean has_paths;
  gboolean has_cut_paths;
  gboolean has_excess; /* some timer costs more in its paths than in all */
} CsTauShape;

/* Gives each line of @file its place in the tree, as an array of CsTauCost. It adds to @shape. */
GArray *cs_tau_place_lines (const CsTauFile *file,
                            CsTauNames *names,
                            CsBuilder *builder,
                            CsTauShape *shape);

G_END_DECLS

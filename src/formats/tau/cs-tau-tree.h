#pragma once

#include "formats/tau/cs-tau-names.h"

G_BEGIN_DECLS

/* A part of a thread's cost that overlaps no other part. */
typedef struct
{
  CsNode node;
  gboolean is_sample;
  double calls; /* or samples */
  double exclusive;
  double inclusive; /* as stored, or NaN */
} CsTauCost;

/* What the files reveal about callers. */
typedef struct
{
  gboolean has_calls; /* some timer started others */
  gboolean has_paths;
  gboolean has_cut_paths;
  gboolean has_excess; /* some timer costs more in its paths than in total */
} CsTauShape;

/* Places each line of @file in the tree, and returns an array of CsTauCost. It updates @shape. */
GArray *cs_tau_place_lines (const CsTauFile *file,
                            CsTauNames *names,
                            CsBuilder *builder,
                            CsTauShape *shape);

G_END_DECLS

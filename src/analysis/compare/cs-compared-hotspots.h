#pragma once

#include "analysis/compare/cs-comparison.h"

G_BEGIN_DECLS

/* A function, line, loop, file or module in two runs. */
typedef struct
{
  gboolean is_present[CS_N_SIDES];
  CsScope scopes[CS_N_SIDES];         /* as each run has it, where it is present */
  const char *full_names[CS_N_SIDES]; /* with the parameters, if a run has those too; or NULL */
  double values[CS_N_SIDES][2];       /* by CsCost, in the reference's unit; 0 where it is absent */
  /* Likewise the figure of spread, if one is compared, for the pairing's cost. */
  double figure[CS_N_SIDES];
  CsRow rows[CS_N_SIDES]; /* the first of its rows in each run's view */
} CsComparedHotspot;

/* The hotspots views of two runs, joined by identity. */
typedef struct _CsComparedHotspots CsComparedHotspots;

/* Reads values, so call it in a worker thread. */
CsComparedHotspots *cs_compared_hotspots_new (const CsComparison *comparison,
                                              CsHotspotLevel level,
                                              CsProgress *progress,
                                              GError **error);
void cs_compared_hotspots_free (CsComparedHotspots *self);

/* A new array of CsComparedHotspot, in descending order of a column of the comparison. */
GArray *cs_compared_hotspots_sort (const CsComparedHotspots *self, const CsMetric *metric);

/* Combines an array of CsComparedHotspot into one. */
CsComparedHotspot cs_compared_hotspots_join (const CsComparedHotspots *self,
                                             const GArray *hotspots);

/* Combines everything that matches @globs, and @lines unless 0, on each side into one hotspot. This
 * is how renamed or moved code is compared. */
CsComparedHotspot cs_compared_hotspots_pick (const CsComparedHotspots *self,
                                             const CsGlob *const globs[CS_N_SIDES],
                                             const guint lines[CS_N_SIDES]);

gboolean
cs_compared_hotspot_matches (const CsComparedHotspot *self, CsSide side, const CsGlob *glob);

/* The scope in the reference, or else in the other run. */
const CsScope *cs_compared_hotspot_get_scope (const CsComparedHotspot *self);
CsPresence cs_compared_hotspot_get_presence (const CsComparedHotspot *self);

/* The hotspot's value in a column of the comparison, or in one derived from those. */
double cs_compared_hotspot_evaluate (const CsComparedHotspot *self,
                                     const CsComparison *comparison,
                                     const CsMetric *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsComparedHotspots, cs_compared_hotspots_free)

G_END_DECLS

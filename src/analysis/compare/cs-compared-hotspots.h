#pragma once

#include "analysis/compare/cs-comparison.h"
#include "analysis/hotspots/cs-hotspots.h"

G_BEGIN_DECLS

/* A function, line, loop, file or module in two runs. */
typedef struct
{
  gboolean is_present[CS_N_SIDES];
  CsScope scopes[CS_N_SIDES];   /* as each run has it, where it is present */
  double values[CS_N_SIDES][2]; /* by CsCost, in the unit of the reference; 0 where it is not */
} CsComparedHotspot;

/* An array of CsComparedHotspot, with the largest change in @cost first. Builds move, so files and
 * modules go by their base names, and it makes no difference whether a function is inlined. The
 * scopes last as long as @comparison. It reads values, so it belongs in a worker thread. */
GArray *cs_compare_hotspots (const CsComparison *comparison,
                             CsHotspotLevel level,
                             CsCost cost,
                             CsProgress *progress,
                             GError **error);

/* Sorts such an array by another column, descending. */
void cs_compared_hotspots_sort (GArray *hotspots,
                                const CsComparison *comparison,
                                const CsMetric *metric);

/* One hotspot for all in the array that @globs, and @lines unless 0, pick on each side. This
 * compares what was renamed or has moved. */
CsComparedHotspot cs_compared_hotspots_pick (const GArray *hotspots,
                                             const CsGlob *const globs[CS_N_SIDES],
                                             const guint lines[CS_N_SIDES]);

gboolean
cs_compared_hotspot_matches (const CsComparedHotspot *self, CsSide side, const CsGlob *glob);

/* The scope in the reference, or else in the other run. */
const CsScope *cs_compared_hotspot_get_scope (const CsComparedHotspot *self);
CsPresence cs_compared_hotspot_get_presence (const CsComparedHotspot *self);

/* A column of the comparison, or one derived from those. */
double cs_compared_hotspot_evaluate (const CsComparedHotspot *self,
                                     const CsComparison *comparison,
                                     const CsMetric *metric);

G_END_DECLS

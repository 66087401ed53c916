#pragma once

#include "analysis/cs-glob.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

typedef enum
{
  CS_HOTSPOTS_BY_FUNCTION,
  CS_HOTSPOTS_BY_LINE,
  CS_HOTSPOTS_BY_LOOP,
  CS_HOTSPOTS_BY_FILE,
  CS_HOTSPOTS_BY_MODULE,
} CsHotspotLevel;

/* One function, line, loop, file or module, over all its contexts. */
typedef struct
{
  CsScope scope;    /* of the kind CS_KIND_ROOT for "<other>", the cost that lies in none of them */
  double exclusive; /* for a loop, without the loops inside it */
  double inclusive; /* with recursion counted once; NaN if unknown */
  double share;     /* of the exclusive cost in the total */
  guint group;      /* where the list keeps its other sums */
} CsHotspot;

/* A division of a run's whole cost, in which nothing counts twice. It is immutable. */
typedef struct _CsHotspots CsHotspots;

/* Ranks by the exclusive sum of @metric's quantity, and fails with CS_ERROR_USAGE if it has none.
 * @experiment may be a view's, with its threads and filters. @columns (optional) has the CsMetric
 * to evaluate later. It reads values, so it belongs in a worker thread. */
CsHotspots *cs_hotspots_new (CsExperiment *experiment,
                             CsHotspotLevel level,
                             const CsMetric *metric,
                             const GPtrArray *columns,
                             CsProgress *progress,
                             GError **error);
void cs_hotspots_free (CsHotspots *self);

/* An array of CsHotspot, the costliest first. Those with inclusive cost only come last, and those
 * without any are left out. */
const GArray *cs_hotspots_get_ranking (const CsHotspots *self);

/* The exclusive sum that was ranked. */
const CsMetric *cs_hotspots_get_metric (const CsHotspots *self);

/* One of the columns. A hotspot has no parent or depth, and statistics are undefined for it. */
double
cs_hotspots_evaluate (const CsHotspots *self, const CsHotspot *hotspot, const CsMetric *column);

/* By name; a line, loop, file or module also by the path or base name of its file or module. */
gboolean cs_hotspot_matches (const CsHotspot *hotspot, const CsGlob *glob);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHotspots, cs_hotspots_free)

G_END_DECLS

#pragma once

#include "analysis/series/cs-series.h"
#include <gio/gio.h>

G_BEGIN_DECLS

/* A run that the user has given for a series. */
typedef struct
{
  GFile *file;
  char *name;
  char *label; /* the user's title for its column, or NULL */
  double x;    /* NaN until it is given */
  gboolean is_left_out;

  /* Once it has been read, it has one of these. */
  CsExperiment *experiment;
  char *failure;
} CsSeriesEntry;

/* What to make a series of, and how. */
typedef struct
{
  GArray *entries;
  CsScaling scaling;
  char *parameter;        /* that x was taken from, or NULL */
  char *quantity;         /* of the metric; NULL for the first run's usual one */
  gboolean is_configured; /* it has been read, and its choices are the user's to change */
} CsSeriesPlan;

CsSeriesPlan *cs_series_plan_new (GFile *const *files, guint n_files);
CsSeriesPlan *cs_series_plan_copy (const CsSeriesPlan *self);
void cs_series_plan_free (CsSeriesPlan *self);

CsSeriesEntry *cs_series_plan_get (const CsSeriesPlan *self, guint position);

/* Reads the profiles, with a folder's in its place. It fails only if it is cancelled. */
gboolean cs_series_plan_read (CsSeriesPlan *self, CsProgress *progress, GError **error);

/* Measures the runs that take part, as an array of CsSeriesRun, and adds their CsSeriesEntry to
 * @entries. The first time, it settles what tells the runs apart. Those that are then left out,
 * or cannot be used, are named in @notes. */
GArray *cs_series_plan_measure (CsSeriesPlan *self,
                                GPtrArray *entries,
                                CsWarnings *notes,
                                CsProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeriesPlan, cs_series_plan_free)

G_END_DECLS

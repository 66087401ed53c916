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

  /* Once the run has been read, one of these is set. */
  CsExperiment *experiment;
  char *failure;
} CsSeriesEntry;

/* The runs and choices that a series is made from. */
typedef struct
{
  GArray *entries;
  CsScaling scaling;
  char *parameter;        /* the one that x was taken from, or NULL */
  char *quantity;         /* of the metric; NULL for the first run's default */
  gboolean is_configured; /* it has been read, and only the user changes its choices now */
} CsSeriesPlan;

CsSeriesPlan *cs_series_plan_new (GFile *const *files, guint n_files);
CsSeriesPlan *cs_series_plan_copy (const CsSeriesPlan *self);
void cs_series_plan_free (CsSeriesPlan *self);

CsSeriesEntry *cs_series_plan_get (const CsSeriesPlan *self, guint position);

/* Reads the profiles, and replaces each folder by those in it. It fails only if it is cancelled. */
gboolean cs_series_plan_read (CsSeriesPlan *self, CsProgress *progress, GError **error);

/* Measures the included runs, returns them as an array of CsSeriesRun, and adds their CsSeriesEntry
 * to @entries. The first call also chooses what distinguishes the runs. Runs that are then left
 * out, or cannot be used, are named in @notes. */
GArray *cs_series_plan_measure (CsSeriesPlan *self,
                                GPtrArray *entries,
                                CsWarnings *notes,
                                CsProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeriesPlan, cs_series_plan_free)

G_END_DECLS

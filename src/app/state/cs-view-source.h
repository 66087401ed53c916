#pragma once

#include "analysis/cs-opening.h"
#include "report/charts/cs-chart.h"
#include "report/cs-stacked-bar.h"

G_BEGIN_DECLS

/* The source of a page's views: a file, a comparison of two, or a series. It is immutable, so
 * loading returns a new source. */
#define CS_TYPE_VIEW_SOURCE (cs_view_source_get_type ())
G_DECLARE_DERIVABLE_TYPE (CsViewSource, cs_view_source, CS, VIEW_SOURCE, GObject)

/* Features that only some kinds of source have. */
typedef enum
{
  CS_FEATURE_THREADS = 1 << 0, /* choosing threads, and columns of spread */
  CS_FEATURE_HOTSPOTS = 1 << 1,
  CS_FEATURE_OVERVIEW = 1 << 2,
  CS_FEATURE_TIMELINE = 1 << 3,
  CS_FEATURE_STORED_COLUMNS = 1 << 4,
  CS_FEATURE_OWN_CHART = 1 << 5, /* a chart of a row, instead of the charts of its threads */
} CsFeatures;

/* How a column sorts and draws. All zeros means an ordinary column. */
typedef struct
{
  const CsMetricFamily *family; /* the parts that its bar is stacked from */
  CsMetric *size;               /* what a signed column is sorted by first */
  double full_bar;              /* the signed value that fills a bar; 0 for the largest listed */
  const char *short_title;      /* for when there is little room */
  gboolean is_paired;           /* with other columns, which all show their shares or none does */
} CsColumnTraits;

/* The metrics that have a role in one kind of view. Each may be NULL. */
typedef struct
{
  CsMetric *leading; /* to sort by at first, and to follow in a hot path */
  CsMetric *weight;  /* a row is small if this is under 0.01; without it, see cs-noise.h */
} CsKindTraits;

struct _CsViewSourceClass
{
  GObjectClass parent_class;

  CsFeatures features;
  CsViewSource *(*load) (CsViewSource *self, CsProgress *progress, GError **error);
  char *(*dup_title) (CsViewSource *self);

  /* The remaining methods are for a loaded source. All but the first are optional. */
  GPtrArray *(*list_columns) (CsViewSource *self);
  void (*add_metrics) (CsViewSource *self, CsQuery *query);
  CsMetric *(*adapt_column) (CsViewSource *self, CsMetric *column, CsViewKind from, CsViewKind to);
  CsColumnTraits (*describe_column) (CsViewSource *self, const CsMetric *column);
  CsKindTraits (*describe_kind) (CsViewSource *self, CsViewKind kind);
  char *(*dup_badge) (CsViewSource *self, const CsView *view, CsRow row);
  CsChart *(*read_chart) (CsViewSource *self,
                          const CsView *view,
                          CsRow row,
                          CsCost cost,
                          CsProgress *progress,
                          GError **error);
  CsRow (*find_row) (CsViewSource *self,
                     const CsView *view,
                     CsViewSource *other,
                     const CsView *other_view,
                     CsRow row);
};

/* A subclass calls this as it loads. It takes ownership of both arguments, one of which is NULL. */
void cs_view_source_set_outcome (CsViewSource *self, CsOpening *opening, GError *obstacle);

/* Returns the loaded source, or fails if a file cannot be read. Call it in a worker thread. */
CsViewSource *cs_view_source_load (CsViewSource *self, CsProgress *progress, GError **error);

/* A loaded source has one of these: its first view, or the reason why its files give none. */
const CsOpening *cs_view_source_get_opening (CsViewSource *self);
const GError *cs_view_source_get_obstacle (CsViewSource *self);

gboolean cs_view_source_has (CsViewSource *self, CsFeatures feature);
char *cs_view_source_dup_title (CsViewSource *self);

/* NULL without an opening, which all the functions below need. */
CsExperiment *cs_view_source_get_experiment (CsViewSource *self);

/* The array of CsMetricFamily. */
const GPtrArray *cs_view_source_get_families (CsViewSource *self);

/* The array of CsMetric that the top-down view starts with. */
GPtrArray *cs_view_source_list_columns (CsViewSource *self);

/* Adds the metrics that the source needs in every view, for traits and badges. */
void cs_view_source_add_metrics (CsViewSource *self, CsQuery *query);

/* The column that replaces @column in another kind of view. */
CsMetric *
cs_view_source_adapt_column (CsViewSource *self, CsMetric *column, CsViewKind from, CsViewKind to);

CsColumnTraits cs_view_source_describe_column (CsViewSource *self, const CsMetric *column);
CsKindTraits cs_view_source_describe_kind (CsViewSource *self, CsViewKind kind);

/* A word beside a row's name, or NULL. */
char *cs_view_source_dup_badge (CsViewSource *self, const CsView *view, CsRow row);

/* The chart of a row, for a source with CS_FEATURE_OWN_CHART. Call it in a worker thread. */
CsChart *cs_view_source_read_chart (CsViewSource *self,
                                    const CsView *view,
                                    CsRow row,
                                    CsCost cost,
                                    CsProgress *progress,
                                    GError **error);

/* The row of @view that corresponds to @row of @other_view, whose source this one replaces.
 * CS_NO_ROW means to start over. */
CsRow cs_view_source_find_row (CsViewSource *self,
                               const CsView *view,
                               CsViewSource *other,
                               const CsView *other_view,
                               CsRow row);

/* Reads a profile for a source. It blocks, so call it in a worker thread. */
CsExperiment *cs_profile_file_read (GFile *file, CsProgress *progress, GError **error);

G_END_DECLS

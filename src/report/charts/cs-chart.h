#pragma once

#include "model/cs-progress.h"
#include "report/charts/cs-chart-style.h"
#include "report/charts/cs-picture-options.h"

G_BEGIN_DECLS

/* A part of a chart that the pointer or the keyboard is on. */
typedef struct
{
  guint item;
  cairo_rectangle_t area;
  gboolean is_round;
  GArray *positions; /* of guint, ascending: its positions in the chart's data */
  char *text;        /* plain, and possibly several lines */
} CsChartHit;

/* The new hit has no positions yet. */
CsChartHit *cs_chart_hit_new (guint item, cairo_rectangle_t area);
void cs_chart_hit_free (CsChartHit *self);

/* Highlights the hit, on top of the chart. */
void cs_chart_hit_draw (const CsChartHit *self, cairo_t *cr, const CsChartStyle *style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsChartHit, cs_chart_hit_free)

/* A picture that is the same in the window and in a file. Its data never changes. */
#define CS_TYPE_CHART (cs_chart_get_type ())
G_DECLARE_INTERFACE (CsChart, cs_chart, CS, CHART, GObject)

struct _CsChartInterface
{
  GTypeInterface parent_interface;

  char *(*dup_label) (CsChart *self);
  char *(*dup_description) (CsChart *self);
  guint (*count_items) (CsChart *self);
  void (*lay_out) (CsChart *self, const CsChartStyle *style, double width, double height);
  void (*draw) (CsChart *self, cairo_t *cr, const CsChartStyle *style);
  CsChartHit *(*hit_test) (CsChart *self, double x, double y);
  CsChartHit *(*hit_item) (CsChart *self, guint item);
  CsChartHit *(*hit_area) (CsChart *self, cairo_rectangle_t area); /* optional */

  /* For charts that can be exported. Only the first is required. */
  CsChart *(*adapt) (CsChart *self,
                     const CsPictureOptions *options,
                     CsProgress *progress,
                     GError **error);
  void (*fill_offer) (CsChart *self, CsPictureOffer *offer);
  void (*add_notes) (CsChart *self, GString *note);
};

/* The chart's name, such as "Histogram of CPU time for solve", and its key figures. */
char *cs_chart_dup_label (CsChart *self);
char *cs_chart_dup_description (CsChart *self);

/* Items are the bars or points that the keyboard steps through, in reading order. */
guint cs_chart_count_items (CsChart *self);

/* The options that the user has for a picture of this chart. */
CsPictureOffer cs_chart_get_offer (CsChart *self);

/* A new chart of the same data, for a picture with @options, which must suit the offer. This may
 * read files, and can run in a worker thread while @self is on screen. */
CsChart *cs_chart_adapt (CsChart *self,
                         const CsPictureOptions *options,
                         CsProgress *progress,
                         GError **error);

/* Sentences about what those options leave out of the picture. Empty if they leave out nothing. */
char *cs_chart_dup_note (CsChart *self);

/* Lays out the chart. The functions below need a layout, and use the latest. */
void cs_chart_lay_out (CsChart *self, const CsChartStyle *style, double width, double height);

/* Draws the chart without a background. @style must have the layout's font. */
void cs_chart_draw (CsChart *self, cairo_t *cr, const CsChartStyle *style);

/* The part at @x and @y, or NULL. */
CsChartHit *cs_chart_hit_test (CsChart *self, double x, double y);
CsChartHit *cs_chart_hit_item (CsChart *self, guint item);

/* All parts inside a rubber band over @area, which may be none. NULL if the chart's parts cannot be
 * chosen together. */
CsChartHit *cs_chart_hit_area (CsChart *self, cairo_rectangle_t area);

G_END_DECLS

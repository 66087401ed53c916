#include "analysis/trace/cs-marks.h"
#include "fixtures.h"
#include "report/timeline/cs-place-words.h"
#include "report/timeline/cs-raster-cell.h"
#include "report/timeline/cs-stack-plot.h"
#include "report/timeline/cs-summary-plot.h"
#include "report/timeline/cs-timeline-image.h"
#include "report/timeline/cs-trace-words.h"
#include "support/cs-test-trace.h"
#include "support/cs-test.h"

#define WIDTH 500
#define HEIGHT 100
#define KERNEL_TIME (75 * SECOND / 2)

static const cairo_rectangle_t bounds = { 0, 0, WIDTH, HEIGHT };

typedef struct
{
  CsChartStyle style;
  CsTrace *trace;
  CsTraceRegion *whole;
  CsStackCut *cut;
  CsProcedureColors *colors;
  cairo_surface_t *surface;
  cairo_t *cr;
} Fixture;

static void
set_up (Fixture *self, gconstpointer is_dark)
{
  g_autofree char *path = write_example ();

  self->style = make_style (GPOINTER_TO_INT (is_dark));
  self->trace = open_trace (path);
  self->whole = cs_trace_region_new (self->trace, NULL, cs_trace_get_extent (self->trace));
  self->cut = cs_stack_cut_new (cs_trace_get_tree (self->trace), CS_DEEPEST, NULL);
  self->colors = cs_procedure_colors_new (self->trace, NULL);
  self->surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  self->cr = cairo_create (self->surface);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_assert_cmpint (cairo_status (self->cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (self->cr);
  cairo_surface_destroy (self->surface);
  cs_procedure_colors_unref (self->colors);
  cs_stack_cut_unref (self->cut);
  cs_trace_region_unref (self->whole);
  g_object_unref (self->trace);
}

static CsColor
get_color (const Fixture *self, const char *name)
{
  return cs_procedure_colors_get (self->colors, name, self->style.palette);
}

/* Draws a raster of @drawn where @shown is visible. */
static void
draw (Fixture *self, CsTraceRegion *drawn, CsTraceRegion *shown, const GByteArray *marked)
{
  g_autoptr (CsTimelineLayout) layout = cs_timeline_layout_new_bare (shown, bounds, 1);
  g_autoptr (CsTraceRaster) raster =
    cs_trace_raster_new (drawn, self->cut, &(CsRasterOptions){ WIDTH, HEIGHT, marked }, NULL, NULL);
  g_autoptr (CsTimelineImage) image =
    cs_timeline_image_new (raster, self->colors, self->style.palette);

  cs_color_apply (self->style.palette->background, self->cr);
  cairo_paint (self->cr);
  cs_timeline_image_draw (image, layout, self->cr, &self->style);
}

static void
test_short_kernel (Fixture *self, gconstpointer data)
{
  CsTimeScale scale = { self->whole->range, 0, WIDTH };
  const double x = cs_time_scale_get_x (&scale, KERNEL_TIME + 500);

  for (guint step = 0; step < 40; step++)
    {
      g_autoptr (CsTraceRegion) region = cs_trace_region_new (self->trace, NULL, scale.range);

      draw (self, region, region, NULL);
      g_assert_cmpuint (count_pixels (self->surface, get_color (self, "kernel")), >=, HEIGHT / 2);
      scale.range = cs_time_scale_zoom (&scale, x, 1.9, self->whole->range);
    }
}

static void
test_older_raster (Fixture *self, gconstpointer data)
{
  g_autoptr (GArray) tracks =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 0 }, 1);
  g_autoptr (CsTraceRegion) part =
    cs_trace_region_new (self->trace, tracks, (CsTimeRange){ 50 * SECOND, 100 * SECOND });
  g_autoptr (CsTraceRegion) speck =
    cs_trace_region_new (self->trace, tracks, (CsTimeRange){ 70 * SECOND, 70 * SECOND + 10 });

  draw (self, self->whole, part, NULL);
  g_assert_cmphex (get_pixel (self->surface, 99, HEIGHT - 1), ==, get_color (self, "solve"));
  g_assert_cmphex (get_pixel (self->surface, 100, HEIGHT - 1), ==, get_color (self, "print"));

  draw (self, self->whole, speck, NULL);
  g_assert_cmphex (get_pixel (self->surface, 0, 0), ==, get_color (self, "print"));

  draw (self, part, self->whole, NULL);
  g_assert_cmphex (get_pixel (self->surface, 249, 0), ==, self->style.palette->background);
  g_assert_cmphex (get_pixel (self->surface, 250, 0), ==, get_color (self, "solve"));
  g_assert_cmphex (get_pixel (self->surface, 250, HEIGHT / 2.0), ==,
                   self->style.palette->background);
}

static void
test_marks (Fixture *self, gconstpointer data)
{
  const CsColor background = self->style.palette->background;
  const CsRow kernel = cs_tree_find_id (self->cut->tree, 5);
  g_autoptr (GArray) marked =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (CsRow)), &kernel, 1);
  g_autoptr (GByteArray) marks = cs_mark_contexts (self->cut->tree, NULL, marked);

  draw (self, self->whole, self->whole, marks);
  g_assert_cmpfloat (cs_color_get_distance (get_pixel (self->surface, 0, 0), background), <, 0.08);
  g_assert_cmpfloat (cs_color_get_distance (get_pixel (self->surface, 187, 75), background), >,
                     0.12);
}

static void
test_layout (Fixture *self, gconstpointer data)
{
  g_autoptr (CsTimelineLayout) layout =
    cs_timeline_layout_new (self->whole, &self->style, bounds, 0.5);
  const double border = cs_timeline_layout_get_y (layout, 1);

  g_assert_cmpfloat (cs_timeline_layout_count_columns (layout), ==, 2 * layout->plot.width);
  g_assert_cmpuint (cs_timeline_layout_find_position (layout, -5), ==, 0);
  g_assert_cmpuint (cs_timeline_layout_find_position (layout, border - 0.1), ==, 0);
  g_assert_cmpuint (cs_timeline_layout_find_position (layout, border + 0.1), ==, 1);
  g_assert_cmpuint (cs_timeline_layout_find_position (layout, 1e9), ==, 1);

  cs_color_apply (self->style.palette->background, self->cr);
  cairo_paint (self->cr);
  cs_timeline_layout_draw (layout, self->cr, &self->style);
  g_assert_cmphex (get_pixel (self->surface, layout->plot.x - 4, border - 2), ==,
                   self->style.palette->background);
  g_assert_cmpfloat (
    cs_color_get_contrast (get_pixel (self->surface, layout->plot.x - 4, border + 2),
                           self->style.palette->background),
    >, 4.5);
}

static void
test_summary (Fixture *self, gconstpointer data)
{
  g_autoptr (CsTraceSummary) summary =
    cs_trace_summary_new (self->whole, self->cut, WIDTH, NULL, NULL);
  const CsSummaryPlot plot = { summary, { self->whole->range, 0, WIDTH }, 0, HEIGHT };

  cs_summary_plot_draw (&plot, self->colors, self->cr, &self->style);
  g_assert_cmpuint (count_pixels (self->surface, get_color (self, "print")), ==, 200 * HEIGHT / 2);
  cs_assert_text (cs_summary_plot_dup_text (&plot, 400, 75),
                  "print\n50.0% of the tracks at 80.0 s");
  g_assert_null (cs_summary_plot_dup_text (&plot, 400, 25));
}

static void
test_stacks (Fixture *self, gconstpointer data)
{
  g_autoptr (CsTrackStacks) stacks =
    cs_track_stacks_new (self->trace, self->cut, 0, self->whole->range, WIDTH, NULL, NULL);
  const CsStackPlot plot = { stacks, { self->whole->range, 0, WIDTH }, 0, HEIGHT, 20, CS_DEEPEST };

  g_assert_cmpuint (stacks->boxes->len, ==, 3);
  cs_stack_plot_draw (&plot, self->colors, self->cr, &self->style);
  g_assert_cmphex (get_pixel (self->surface, 400, 10), ==, get_color (self, "main"));
  g_assert_cmphex (get_pixel (self->surface, 400, 40), ==, get_color (self, "print"));
  cs_assert_text (cs_stack_plot_dup_text (&plot, 250, 40), "solve\nDepth 2 at 50.0 s");
  g_assert_null (cs_stack_plot_hit_test (&plot, 250, 90));
  cs_assert_text (cs_track_stacks_dup_label (stacks), "Call stack of rank 0 thread 0 over time");
}

static void
test_shared_pixel (Fixture *self, gconstpointer data)
{
  const CsTimeRange slice = { 374 * SECOND / 10, 376 * SECOND / 10 };
  g_autoptr (CsTraceRaster) shared =
    cs_trace_raster_new (self->whole, self->cut, &(CsRasterOptions){ WIDTH, 1 }, NULL, NULL);
  g_autoptr (CsTraceRaster) apart =
    cs_trace_raster_new (self->whole, self->cut, &(CsRasterOptions){ WIDTH, 2 }, NULL, NULL);
  CsTraceMoment moment;

  cs_assert_text (cs_trace_region_dup_pointed (self->whole, shared, 0, KERNEL_TIME),
                  "rank 0 thread 0 and 1 more at 37.5 s\nkernel");
  g_assert_true (cs_find_shown_moment (self->trace, shared, 0, slice, &moment, NULL, NULL));
  g_assert_cmpuint (moment.track, ==, 1);
  g_assert_cmpint (moment.time, ==, KERNEL_TIME + 500);

  cs_assert_text (cs_trace_region_dup_pointed (self->whole, apart, 0, KERNEL_TIME),
                  "rank 0 thread 0 at 37.5 s\nsolve");
  g_assert_true (cs_find_shown_moment (self->trace, apart, 0, slice, &moment, NULL, NULL));
  g_assert_cmpuint (moment.track, ==, 0);
}

static void
test_sparse_summary (Fixture *self, gconstpointer data)
{
  g_autoptr (CsTraceRegion) stream = cs_trace_region_new_for_track (
    self->trace, 1, (CsTimeRange){ KERNEL_TIME, KERNEL_TIME + 100000 });
  g_autoptr (CsTraceSummary) summary = cs_trace_summary_new (stream, self->cut, 1, NULL, NULL);
  const CsSummaryPlot plot = { summary, { stream->range, 0, WIDTH }, 0, HEIGHT };
  CsLabel label;
  double share;

  /* The kernel takes a hundredth of the only column. */
  cs_summary_plot_draw (&plot, self->colors, self->cr, &self->style);
  g_assert_cmphex (get_pixel (self->surface, 250, 10), ==, get_color (self, "kernel"));
  g_assert_true (cs_summary_plot_hit_test (&plot, 250, 10, &label, &share));
  g_assert_cmpfloat_with_epsilon (share, 0.01, 1e-9);
}

static void
test_rare_deep_stack (Fixture *self, gconstpointer data)
{
  g_autoptr (GString) sketch = g_string_new ("thread rank=0 thread=0\n1 entry main\n");
  g_autofree char *path = NULL;
  g_autoptr (CsTrace) trace = NULL;
  g_autoptr (CsStackCut) cut = NULL;
  g_autoptr (CsTrackStacks) stacks = NULL;
  CsStackPlot plot = { NULL, { { 0, 100 * SECOND }, 0, WIDTH }, 0, HEIGHT, 20, CS_DEEPEST };

  for (int depth = 1; depth <= 20; depth++)
    g_string_append_printf (sketch, "%*s%d function f%d main.c:1 = 1\n", 2 * depth, "", depth + 1,
                            depth);
  path = cs_test_write_traced (sketch->str, "0=3 99=21 100=0");
  trace = open_trace (path);
  cut = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);
  stacks = cs_track_stacks_new (trace, cut, 0, plot.scale.range, WIDTH, NULL, NULL);
  plot.stacks = stacks;

  cs_assert_text (cs_stack_plot_dup_text (&plot, 250, 30), "f2\nDepth 2 at 50.0 s");
}

static void
add_test (const char *name, void (*func) (Fixture *, gconstpointer))
{
  for (gboolean is_dark = FALSE; is_dark <= TRUE; is_dark++)
    {
      g_autofree char *path = g_strdup_printf ("/timeline/%s/%s", is_dark ? "dark" : "light", name);

      g_test_add (path, Fixture, GINT_TO_POINTER (is_dark), set_up, func, tear_down);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  add_test ("short-kernel", test_short_kernel);
  add_test ("older-raster", test_older_raster);
  add_test ("marks", test_marks);
  add_test ("layout", test_layout);
  add_test ("summary", test_summary);
  add_test ("stacks", test_stacks);
  add_test ("shared-pixel", test_shared_pixel);
  add_test ("sparse-summary", test_sparse_summary);
  add_test ("rare-deep-stack", test_rare_deep_stack);
  return g_test_run ();
}

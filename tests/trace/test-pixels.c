#include "analysis/trace/cs-auto-depth.h"
#include "analysis/trace/cs-marks.h"
#include "analysis/trace/cs-trace-moment.h"
#include "analysis/trace/cs-trace-raster.h"
#include "analysis/trace/cs-trace-summary.h"
#include "analysis/trace/cs-track-history.h"
#include "report/timeline/cs-raster-cell.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

#define SECOND G_GINT64_CONSTANT (1000000000)

static const char sketch[] = "thread rank=0 thread=0\nthread rank=0 context=0 stream=1\n"
                             "1 entry main\n"
                             "  2 function main\n"
                             "    3 function a\n"
                             "      4 function x = 1\n"
                             "      5 function y = 1\n"
                             "    6 function b = 1\n"
                             "    7 function kernel = 1\n"
                             "    8 function '<gpu sync>' = 1\n";

static CsTrace *
open_trace (const char *tracks)
{
  g_autofree char *path = cs_test_write_traced (sketch, tracks);
  g_autoptr (CsExperiment) experiment = cs_test_open (path);

  return cs_experiment_load_trace (experiment, NULL, NULL);
}

/* The first letter of each cell's procedure, in capitals if it is marked. */
static char *
print_raster (CsTrace *trace, CsTimeRange range, guint depth, CsRasterOptions options)
{
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (trace, NULL, range);
  g_autoptr (CsStackCut) cut = cs_stack_cut_new (cs_trace_get_tree (trace), depth, NULL);
  g_autoptr (CsTraceRaster) raster = cs_trace_raster_new (region, cut, &options, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint cell = 0; cell < raster->width * raster->height; cell++)
    {
      const CsLabel label = raster->labels[cell];
      const char *name = label == CS_NO_LABEL ? " "
                         : label == CS_LABEL_NO_ACTIVITY
                           ? "."
                           : cs_stack_cut_get_scope (cut, label)->procedure;

      g_string_append_c (
        text, raster->marks != NULL && raster->marks[cell] > 0 ? g_ascii_toupper (*name) : *name);
      if ((cell + 1) % raster->width == 0)
        g_string_append_c (text, '|');
    }
  return g_string_free (text, FALSE);
}

static void
test_majority (void)
{
  g_autoptr (CsTrace) trace = open_trace ("0=4 0.3=6 0.6=4 0.9=6 1.4=5 2=0 2.9=4 3=0; 3=7 4=0");
  const CsTimeRange whole = cs_trace_get_extent (trace);

  cs_assert_text (print_raster (trace, whole, CS_DEEPEST, (CsRasterOptions){ 4, 9 }), "xy. |   k|");
  cs_assert_text (print_raster (trace, whole, 2, (CsRasterOptions){ 4, 9 }), "aa. |   k|");
  cs_assert_text (print_raster (trace, whole, 2, (CsRasterOptions){ 4, 1 }), "aa.k|");
  cs_assert_text (
    print_raster (trace, whole, CS_DEEPEST, (CsRasterOptions){ 4, 9, .is_coarse = TRUE }),
    "by. |   k|");
}

static void
test_marks (void)
{
  g_autoptr (CsTrace) trace = open_trace ("0=6 1=4 1.000001=6 3=5 4=0");
  g_autoptr (GArray) marked = g_array_new (FALSE, FALSE, sizeof (CsRow));
  const CsRow a = cs_tree_find_id (cs_trace_get_tree (trace), 3);
  g_autoptr (GByteArray) marks =
    cs_mark_contexts (cs_trace_get_tree (trace), NULL, g_array_append_vals (marked, &a, 1));

  cs_assert_text (
    print_raster (trace, cs_trace_get_extent (trace), CS_DEEPEST, (CsRasterOptions){ 4, 1, marks }),
    "bXbY|");
}

static void
test_short_kernel_at_every_zoom (void)
{
  g_autoptr (CsTrace) trace = open_trace ("0=6 100=0; 0=0 30=8 37.123456=7 37.123457=0 100=0");
  const gint64 kernel = 37123456500;

  for (gint64 reach = 37 * SECOND; reach > 0; reach /= 3)
    for (guint height = 1; height <= 2; height++)
      {
        g_autofree char *text =
          print_raster (trace, (CsTimeRange){ kernel - reach, kernel + reach }, CS_DEEPEST,
                        (CsRasterOptions){ 400, height });

        cs_assert_contains (text, "k");
      }
}

static void
test_summary_at_any_width (void)
{
  static const guint widths[] = { 400, 3000 };
  g_autoptr (CsTrace) trace = open_trace ("0=4 0.0007=6 3=0 5=5 7=0; 1=7 1.000001=0");
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));
  g_autoptr (CsStackCut) cut = cs_stack_cut_new (cs_trace_get_tree (trace), 2, NULL);
  const double seconds[] = { 2.9993, 2.0007, 1e-6, 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      g_autoptr (CsTraceSummary) summary =
        cs_trace_summary_new (region, cut, widths[i], NULL, NULL);

      g_assert_cmpuint (summary->series->len, ==, G_N_ELEMENTS (seconds));
      for (gsize series = 0; series < G_N_ELEMENTS (seconds); series++)
        {
          double sum = 0;

          for (guint column = 0; column < widths[i]; column++)
            sum +=
              2 * summary->shares[column * G_N_ELEMENTS (seconds) + series]
              * cs_time_to_seconds (cs_time_range_get_edge (region->range, column + 1, widths[i])
                                    - cs_time_range_get_edge (region->range, column, widths[i]));
          g_assert_cmpfloat_with_epsilon (sum, seconds[series], 1e-12);
        }
    }
}

static char *
print_history (CsTrace *trace, guint track, CsTimeRange range, guint width)
{
  g_autoptr (GArray) rows = cs_list_track_history (trace, track, range, width, NULL, NULL);
  const CsTree *tree = cs_trace_get_tree (trace);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const CsRow row = g_array_index (rows, CsRow, i);

      g_string_append_printf (text, "%s|",
                              row == CS_NO_ROW      ? ""
                              : row == tree->n_rows ? "."
                                                    : cs_tree_get_scope (tree, row).procedure);
    }
  return g_string_free (text, FALSE);
}

static void
test_history (void)
{
  /* b is the largest in the first second, but a, as x and y together, holds most of it. */
  g_autoptr (CsTrace) trace = open_trace ("0=4 0.3=6 0.7=5 1=0 1.9=6 2=0; 0=0 2.5=7 2.6=0 3=0");

  cs_assert_text (print_history (trace, 0, cs_trace_get_extent (trace), 3), "y|.||");
  cs_assert_text (print_history (trace, 1, cs_trace_get_extent (trace), 3), ".|.|kernel|");
  cs_assert_text (print_history (trace, 0, (CsTimeRange){ 299999999, 300000001 }, 9), "x|b|");
}

static void
test_kernel_beside_sync (void)
{
  g_autoptr (CsTrace) trace = open_trace ("0=4 2=0; 0=8 0.7=7 0.8=8 1.1=0 2=0");
  CsTraceMoment moment;

  cs_assert_text (print_history (trace, 1, cs_trace_get_extent (trace), 2), "kernel|<gpu sync>|");
  g_assert_true (
    cs_find_shown_moment (trace, NULL, 1, (CsTimeRange){ 0, SECOND }, &moment, NULL, NULL));
  g_assert_cmpint (moment.time, ==, SECOND / 10 * 7);
}

static void
test_auto_depth (void)
{
  g_autoptr (CsTrace) trace = open_trace ("0=4 1=4 2=5 3=6 4=6 5=6 6=0");
  g_autoptr (CsTraceRegion) region = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));
  g_autoptr (CsStackCut) cut = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, NULL);

  g_assert_cmpuint (cs_find_auto_depth (region, cut, NULL, NULL), ==, 2);
}

/* 10,000 tracks of a billion records, a microsecond apart: 120 TB as a file. */
#define N_VAST_TRACKS 10000
#define N_VAST_RECORDS 1000000000

G_DECLARE_FINAL_TYPE (VastSource, vast_source, VAST, SOURCE, GObject)

struct _VastSource
{
  GObject parent_instance;

  CsRow rows[2];
  gsize n_read; /* atomic */
};

static void vast_source_iface_init (CsTraceSourceInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (VastSource,
                               vast_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_TRACE_SOURCE, vast_source_iface_init))

static guint64
vast_source_count_records (CsTraceSource *source, guint32 slot)
{
  return N_VAST_RECORDS;
}

static gboolean
vast_source_read (CsTraceSource *source, guint32 slot, CsTraceBatch *batch, GError **error)
{
  VastSource *self = VAST_SOURCE (source);

  g_assert_cmpuint (batch->count, <=, CS_TRACE_CURSOR_FULL_CAPACITY);
  g_atomic_pointer_add (&self->n_read, batch->count);
  for (guint i = 0; i < batch->count; i++)
    batch->records[i] = (CsTraceRecord){ (gint64) (batch->first + i) * 1000 - batch->origin,
                                         self->rows[(batch->first + i) % 2] };
  batch->is_regular = TRUE;
  return TRUE;
}

static void
vast_source_iface_init (CsTraceSourceInterface *iface)
{
  iface->count_records = vast_source_count_records;
  iface->read = vast_source_read;
}

static void
vast_source_class_init (VastSourceClass *klass)
{
}

static void
vast_source_init (VastSource *self)
{
}

static void
test_larger_than_memory (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (VastSource) source = g_object_new (vast_source_get_type (), NULL);
  g_autofree CsThread *threads = g_new0 (CsThread, N_VAST_TRACKS);
  g_autoptr (CsThreadList) list = cs_thread_list_new (threads, N_VAST_TRACKS);
  g_autoptr (CsTrace) trace = NULL;
  g_autofree char *coarse = NULL;

  source->rows[0] = cs_tree_find_id (tree, 4);
  source->rows[1] = cs_tree_find_id (tree, 6);
  trace = cs_trace_new (tree, CS_TRACE_SOURCE (source), list, NULL, NULL, NULL);
  coarse = print_raster (trace, cs_trace_get_extent (trace), 1,
                         (CsRasterOptions){ 1600, 900, .is_coarse = TRUE });
  cs_assert_contains (coarse, "mmm|");
  cs_assert_text (print_raster (trace, (CsTimeRange){ 500 * SECOND, 500 * SECOND + 4000 },
                                CS_DEEPEST, (CsRasterOptions){ 4, 2 }),
                  "xbxb|xbxb|");
  g_assert_cmpuint (source->n_read, <, (guint64) 500 * N_VAST_TRACKS);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/trace/pixels/majority", test_majority);
  g_test_add_func ("/trace/pixels/marks", test_marks);
  g_test_add_func ("/trace/pixels/short-kernel-at-every-zoom", test_short_kernel_at_every_zoom);
  g_test_add_func ("/trace/pixels/summary-at-any-width", test_summary_at_any_width);
  g_test_add_func ("/trace/pixels/history", test_history);
  g_test_add_func ("/trace/pixels/kernel-beside-sync", test_kernel_beside_sync);
  g_test_add_func ("/trace/pixels/auto-depth", test_auto_depth);
  g_test_add_func ("/trace/pixels/larger-than-memory", test_larger_than_memory);
  return g_test_run ();
}

#include "report/cs-stacked-bar.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static const char stalls[] = "metric GINS:STL_ANY\n"
                             "metric GINS:STL_IFET\n"
                             "metric GINS:STL_IDEP\n"
                             "metric GINS:STL_GMEM\n"
                             "metric GINS:STL_NONE\n"
                             "metric GINS:STL_SLP\n"
                             "1 entry main\n"
                             "  2 function add a.cu:1 = 80 / 10 / 40 / 30 / 7\n"
                             "  3 function scale a.cu:9 = 20 / 0 / 20\n"
                             "  4 function idle a.cu:20 = 0 / 0 / 0 / 0 / 5\n";

static CsView *
new_view (CsExperiment *experiment, const CsMetricFamily *family)
{
  g_autoptr (CsQuery) query = cs_query_new ();

  cs_query_add_metric (query, family->whole);
  for (guint i = 0; i < family->parts->len; i++)
    cs_query_add_metric (query, g_ptr_array_index (family->parts, i));
  return cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
}

/* A line for each segment, with its share and its width. */
static char *
print_bar (const CsView *view, guint32 id, const CsMetricFamily *family)
{
  g_autoptr (GArray) segments =
    cs_view_list_bar_segments (view, cs_test_find_row (view, id), family);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < segments->len; i++)
    {
      const CsBarSegment *segment = &g_array_index (segments, CsBarSegment, i);

      g_string_append_printf (
        text, "%s %g %g\n",
        cs_metric_get_info (g_ptr_array_index (family->parts, segment->part))->quantity,
        segment->share, segment->width);
    }
  return g_string_free (text, FALSE);
}

static void
test_stalls (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (stalls);
  g_autoptr (GPtrArray) families = cs_list_metric_families (experiment);
  const CsMetricFamily *family =
    cs_find_metric_family (families, cs_test_find_metric (experiment, "GINS:STL_ANY"));
  g_autoptr (CsView) view = new_view (experiment, family);
  g_autoptr (CsView) without_parts = cs_test_new_view (experiment, "GINS:STL_ANY");

  g_assert_cmpuint (family->parts->len, ==, 3);
  cs_assert_text (print_bar (view, 2, family), "GINS:STL_IDEP 0.5 0.4\n"
                                               "GINS:STL_GMEM 0.375 0.3\n"
                                               "GINS:STL_IFET 0.125 0.1\n");
  cs_assert_text (print_bar (view, 3, family), "GINS:STL_IDEP 1 0.2\n");
  cs_assert_text (print_bar (view, 4, family), "");
  cs_assert_text (print_bar (without_parts, 2, family), "");

  g_assert_nonnull (
    cs_find_metric_family (families, cs_test_find_metric (experiment, "GINS:STL_ANY (E)")));
  g_assert_null (
    cs_find_metric_family (families, cs_test_find_metric (experiment, "GINS:STL_IDEP")));
}

static void
test_overlapping_parts (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("metric GPUOP (sec)\n"
                         "metric GKER (sec)\n"
                         "metric GSYNC (sec)\n"
                         "metric GKER:COUNT\n"
                         "1 entry main\n"
                         "  2 function f a.c:1 = 6 / 6 / 2 / 9\n");
  g_autoptr (GPtrArray) families = cs_list_metric_families (experiment);
  const CsMetricFamily *family =
    cs_find_metric_family (families, cs_test_find_metric (experiment, "GPUOP"));
  g_autoptr (CsView) view = new_view (experiment, family);

  cs_assert_text (print_bar (view, 2, family), "GKER (sec) 1 0.75\n"
                                               "GSYNC (sec) 0.333333 0.25\n");
}

static void
test_copies_are_parts_of_their_bytes (void)
{
  g_autoptr (CsExperiment) experiment =
    cs_test_open_sketch ("metric GXCOPY (sec)\n"
                         "metric GXCOPY:H2D (B)\n"
                         "metric GXCOPY:D2H (B)\n"
                         "metric GXCOPY:COUNT\n"
                         "1 entry main\n"
                         "  2 function f a.c:1 = 1 / 300 / 100 / 2\n"
                         "  3 function g a.c:5 = 1 / 400 / 0 / 1\n");
  g_autoptr (GPtrArray) families = cs_list_metric_families (experiment);
  g_autoptr (CsView) view = NULL;
  const CsMetricFamily *family;

  g_assert_cmpuint (families->len, ==, 1);
  family = g_ptr_array_index (families, 0);
  view = new_view (experiment, family);
  cs_assert_number (cs_view_get_value (view, CS_ROOT_ROW, family->whole), "800");
  cs_assert_text (print_bar (view, 2, family), "GXCOPY:H2D (B) 0.75 0.375\n"
                                               "GXCOPY:D2H (B) 0.25 0.125\n");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/stacked-bar/stalls", test_stalls);
  g_test_add_func ("/stacked-bar/overlapping-parts", test_overlapping_parts);
  g_test_add_func ("/stacked-bar/copies-are-parts-of-their-bytes",
                   test_copies_are_parts_of_their_bytes);
  return g_test_run ();
}

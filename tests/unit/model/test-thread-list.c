#include "support/cs-sketch.h"
#include "support/cs-test.h"

static CsThreadList *
list_threads (const char *text)
{
  g_autoptr (CsSketch) sketch = cs_sketch_parse (text);

  return cs_thread_list_new (&g_array_index (sketch->threads, CsThread, 0), sketch->threads->len);
}

static char *
print_labels (const CsThreadList *list)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < cs_thread_list_get_length (list); i++)
    {
      g_autofree char *label = cs_thread_list_dup_label (list, i);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", label);
    }
  return g_string_free (text, FALSE);
}

static void
test_order (void)
{
  g_autoptr (CsThreadList) list = list_threads ("thread rank=10 thread=0\n"
                                                "thread rank=2 context=1 stream=0\n"
                                                "thread rank=2 thread=11\n"
                                                "thread rank=2 thread=3\n");

  cs_assert_text (print_labels (list), "rank 2 thread 3, rank 2 thread 11, "
                                       "rank 2 GPU context 1 stream 0, rank 10 thread 0");
  g_assert_cmpuint (cs_thread_list_count_ranks (list), ==, 2);
  g_assert_cmpuint (cs_thread_list_count_gpu_streams (list), ==, 1);
}

static void
test_without_ranks (void)
{
  g_autoptr (CsThreadList) list = list_threads ("thread thread=1\nthread thread=0\n");
  guint groups[2];
  g_autoptr (CsThreadList) ranks = cs_thread_list_group (list, CS_GROUPING_RANK, groups);

  cs_assert_text (print_labels (list), "thread 0, thread 1");
  g_assert_cmpuint (cs_thread_list_count_ranks (list), ==, 0);
  cs_assert_text (print_labels (ranks), "no rank");
}

static void
test_duplicates_by_position (void)
{
  g_autoptr (CsThreadList) list = list_threads ("thread node=1 thread=0\n"
                                                "thread node=1 thread=1\n"
                                                "thread node=2 thread=0\n"
                                                "thread node=1 thread=0\n");

  cs_assert_text (print_labels (list), "thread 0 #1, thread 0 #2, thread 0 #3, thread 1");
}

static void
test_duplicates_by_process (void)
{
  static const gint64 threads_and_processes[][2] = {
    { 0, 52 }, { 0, 41 }, { 1, 41 }, { 2, 41 }, { 2, 41 }
  };
  CsThread threads[G_N_ELEMENTS (threads_and_processes)];
  g_autoptr (CsThreadList) list = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      threads[i] = (CsThread) CS_THREAD_INIT;
      threads[i].thread = threads_and_processes[i][0];
      threads[i].process = threads_and_processes[i][1];
    }

  list = cs_thread_list_new (threads, G_N_ELEMENTS (threads));
  cs_assert_text (print_labels (list),
                  "thread 0 pid 41, thread 0 pid 52, thread 1, thread 2 #1, thread 2 #2");
}

static void
test_grouping (void)
{
  g_autoptr (CsThreadList) list = list_threads ("thread node=9 rank=0 thread=0\n"
                                                "thread node=9 rank=0 thread=3\n"
                                                "thread node=4 rank=1 thread=0\n"
                                                "thread node=9 rank=2 thread=0\n");
  const guint expected_ranks[] = { 0, 0, 1, 2 };
  const guint expected_nodes[] = { 1, 1, 0, 1 };
  guint rank_of[4], node_of[4];
  g_autoptr (CsThreadList) ranks = cs_thread_list_group (list, CS_GROUPING_RANK, rank_of);
  g_autoptr (CsThreadList) nodes = cs_thread_list_group (list, CS_GROUPING_NODE, node_of);

  cs_assert_text (print_labels (ranks), "rank 0, rank 1, rank 2");
  g_assert_cmpmem (rank_of, sizeof rank_of, expected_ranks, sizeof expected_ranks);
  g_assert_cmpint (cs_thread_list_get (ranks, 1)->node, ==, 4);

  cs_assert_text (print_labels (nodes), "node 4, node 9");
  g_assert_cmpmem (node_of, sizeof node_of, expected_nodes, sizeof expected_nodes);
}

static void
test_rank_on_several_nodes (void)
{
  g_autoptr (CsThreadList) list = list_threads ("thread node=1 rank=0 thread=0\n"
                                                "thread node=2 rank=0 thread=0\n");
  guint groups[2];
  g_autoptr (CsThreadList) ranks = cs_thread_list_group (list, CS_GROUPING_RANK, groups);

  cs_assert_text (print_labels (ranks), "rank 0");
  g_assert_cmpint (cs_thread_list_get (ranks, 0)->node, ==, CS_UNKNOWN_ID);
}

static void
test_empty (void)
{
  g_autoptr (CsThreadList) list = cs_thread_list_new (NULL, 0);
  g_autoptr (CsThreadList) nodes = cs_thread_list_group (list, CS_GROUPING_NODE, NULL);

  g_assert_cmpuint (cs_thread_list_get_length (nodes), ==, 0);
  g_assert_cmpuint (cs_thread_list_count_ranks (list), ==, 0);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/thread-list/order", test_order);
  g_test_add_func ("/thread-list/without-ranks", test_without_ranks);
  g_test_add_func ("/thread-list/duplicates-by-position", test_duplicates_by_position);
  g_test_add_func ("/thread-list/duplicates-by-process", test_duplicates_by_process);
  g_test_add_func ("/thread-list/grouping", test_grouping);
  g_test_add_func ("/thread-list/rank-on-several-nodes", test_rank_on_several_nodes);
  g_test_add_func ("/thread-list/empty", test_empty);
  return g_test_run ();
}

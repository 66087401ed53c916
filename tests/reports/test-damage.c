#include "formats/cs-open.h"
#include "reading.h"

#define N_CORRUPTIONS 150

static const char *const samples[] = {
  "Function,Source File,Source Line,CPU Time,CPI Rate\n\"f<a, b>\",a.c,3,1.5,0.5\nTotal,,,1.5,\n",
  "Function Stack;CPU Time:Total;CPU Time:Self\nTotal;100;0\n main;100;0,5\n  é;75;1,5\n",
  "Function,Function Stack,CPU Time\nf,,5.0\n,g,3.0\n,main,0\n,,\n,main,2.0\n",
  "Function  CPU Time  Loads\n--------  --------  -----\ngröße       3.500s  1,200\n",
  ("{'event_definitions':{'T':{'type':'instant'}},'threads':{'0':{'regions':{"
   "'0':{'name':'a','parent_region_id':'-1','cycles':{'region_value':'9'},'T':'1'},"
   "'1':{'name':'b','parent_region_id':'0','cycles':'4','T':'1'}}}}}"),
  "{'threads':[{'id':'7','regions':[{'a':{'region_count':'3','cycles':'5'}}]}]}",
};

/* A file is either refused in one line that names it, or every column can be shown. */
static gboolean
opens (const char *folder, const char *data, gsize size)
{
  g_autofree char *path = g_build_filename (folder, "report", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (CsView) view = NULL;

  cs_test_write_data (folder, "report", data, size);
  experiment = cs_open_experiment (path, NULL, &error);
  if (experiment == NULL)
    {
      g_assert_cmpuint (error->domain, ==, CS_ERROR);
      cs_assert_contains (error->message, path);
      g_assert_null (strchr (error->message, '\n'));
      return FALSE;
    }

  view = cs_view_new (experiment, cs_experiment_get_metrics (experiment), NULL, &error);
  g_assert_no_error (error);
  g_free (cs_test_print_view (view));
  return TRUE;
}

static void
test_truncation (void)
{
  g_autofree char *folder = cs_test_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *text = to_json (samples[i]);

      g_assert_true (opens (folder, text, strlen (text)));

      /* Only JSON shows where it should end. */
      for (gsize size = 0; size < strlen (text); size++)
        g_assert_false (opens (folder, text, size) && *text == '{');
    }
}

static void
test_corruption (void)
{
  static const char bytes[] = "\"\n\r\t ,;:.-{}[]\\0919es%\xc3";
  g_autofree char *folder = cs_test_new_folder ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      guint n_opened = 0;

      for (guint round = 0; round < N_CORRUPTIONS; round++)
        {
          g_autofree char *text = to_json (samples[i]);
          const int size = (int) strlen (text);

          for (guint change = 0; change <= round % 3; change++)
            text[g_rand_int_range (rand, 0, size)] =
              bytes[g_rand_int_range (rand, 0, sizeof bytes)];
          n_opened += opens (folder, text, size);
        }
      g_assert_cmpuint (n_opened, >, 0);
      g_assert_cmpuint (n_opened, <, N_CORRUPTIONS);
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/damage/truncation", test_truncation);
  g_test_add_func ("/reports/damage/corruption", test_corruption);
  return g_test_run ();
}

#include "analysis/formulas/cs-completion.h"
#include "analysis/formulas/cs-ready-formulas.h"
#include "analysis/formulas/cs-saved-formulas.h"
#include "model/cs-error.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

static const char counters[] =
  "metric cycles\nmetric instructions\nmetric PAPI_FP_OPS\nmetric PAPI_L2_TCM\n"
  "1 entry main\n  2 function f a.c:1\n    3 line a.c:2 = 10 / 20 / 5 / 0\n";

/* Frees @list. */
static char *
print (GPtrArray *list)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      const CsDerivation *one = g_ptr_array_index (list, i);

      g_string_append_printf (text, "%s=%s;", one->name, one->formula);
    }
  g_ptr_array_unref (list);
  return g_string_free (text, FALSE);
}

static void
test_ready (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (counters);

  cs_assert_text (print (cs_list_ready_formulas (experiment)),
                  "IPC={instructions} / {cycles};IPC (self)={instructions (E)} / {cycles (E)};"
                  "CPI={cycles} / {instructions};CPI (self)={cycles (E)} / {instructions (E)};"
                  "FLOP per cycle={PAPI_FP_OPS} / {cycles};"
                  "FLOP per cycle (self)={PAPI_FP_OPS (E)} / {cycles (E)};");
  cs_assert_text (print (cs_list_peak_formulas (experiment, 2)),
                  "FLOP waste=2 * {cycles} - {PAPI_FP_OPS};"
                  "FLOP waste (self)=2 * {cycles (E)} - {PAPI_FP_OPS (E)};"
                  "FLOP efficiency=100 * {PAPI_FP_OPS} / (2 * {cycles});"
                  "FLOP efficiency (self)=100 * {PAPI_FP_OPS (E)} / (2 * {cycles (E)});");
}

static char *
complete (const char *text, guint position)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (counters);
  g_autoptr (CsCompletion) completion =
    cs_complete_formula (cs_experiment_get_metrics (experiment), text, position);
  const GArray *found = completion->suggestions;

  return g_strdup_printf ("%u-%u %s", completion->start, completion->end,
                          found->len > 0 ? g_array_index (found, CsSuggestion, 0).text : "none");
}

static void
test_completion (void)
{
  cs_assert_text (complete ("{é} + {cy (e", 12), "6-12 {cycles (E)}");
  cs_assert_text (complete ("{cy (Exx} + 1", 6), "0-9 {cycles (E)}");
  cs_assert_text (complete ("2 * SQ", 6), "4-6 sqrt(");
  cs_assert_text (complete ("2 ", 2), "2-2 none");
}

static void
test_redefine (void)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (counters);
  g_autoptr (GPtrArray) derived = g_ptr_array_new_with_free_func (g_object_unref);
  const CsDerivation all[] = { { "a", "{cycles}", 0 }, { "b", "7", 0 }, { "c", "{a} + {b}", 0 } };
  g_autoptr (GPtrArray) fresh = NULL;
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    g_ptr_array_add (derived, cs_derive_metric (experiment, derived, &all[i], NULL, NULL));
  fresh = cs_redefine_metric (experiment, derived, derived->pdata[0],
                              &(CsDerivation){ "a", "{instructions}", 0 }, NULL, NULL);
  cs_assert_text (cs_test_print_metrics (fresh), "a\nc\n");
  cs_assert_number (cs_metric_get_total (fresh->pdata[1]), "27");
  g_assert_null (cs_redefine_metric (experiment, derived, derived->pdata[0],
                                     &(CsDerivation){ "z", "1", 0 }, NULL, &error));
  cs_assert_contains (error->message, "“c” uses this column");
}

static void
test_saved (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "new", "formulas.ini", NULL);

  g_assert_true (cs_saved_formulas_add (path, &(CsDerivation){ "a", "1", 0 }, NULL));
  g_assert_true (cs_saved_formulas_add (path, &(CsDerivation){ "b", "2", 0 }, NULL));
  g_assert_true (cs_saved_formulas_add (path, &(CsDerivation){ "a", "3", 0 }, NULL));
  g_assert_false (cs_saved_formulas_add (path, &(CsDerivation){ "c", "$1", 0 }, NULL));
  cs_assert_text (print (cs_saved_formulas_load (path, NULL)), "a=3;b=2;");
  g_assert_true (cs_saved_formulas_remove (path, "b", NULL));
  cs_assert_text (print (cs_saved_formulas_load (path, NULL)), "a=3;");
}

static void
test_hand_edits_stay (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "formulas.ini", NULL);
  g_autofree char *after = NULL;

  cs_test_write (folder, "formulas.ini",
                 "# Ours\n[Callscope Formulas]\nVersion=1\n\n"
                 "[Formula 2]\nName=a\n# Per core\nFormula=1\nDisplay=number\nOwner=lab\n");
  g_assert_true (cs_saved_formulas_add (path, &(CsDerivation){ "b", "2", 0 }, NULL));
  g_assert_true (cs_saved_formulas_add (path, &(CsDerivation){ "c", "3", 0 }, NULL));
  g_assert_true (cs_saved_formulas_add (path, &(CsDerivation){ "a", "4", 0 }, NULL));
  g_assert_true (cs_saved_formulas_remove (path, "b", NULL));
  cs_assert_text (print (cs_saved_formulas_load (path, NULL)), "a=4;c=3;");
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  g_assert_true (g_str_has_prefix (after, "# Ours\n"));
  g_assert_nonnull (strstr (after, "# Per core\nFormula=4\n"));
  g_assert_nonnull (strstr (after, "Owner=lab\n"));
}

static void
test_version_1 (void)
{
  GPtrArray *saved = cs_saved_formulas_load (
    g_test_get_filename (G_TEST_DIST, "formulas", "version-1.ini", NULL), NULL);

  g_assert_cmpint (((const CsDerivation *) saved->pdata[1])->display, ==, CS_DISPLAY_SHARE);
  cs_assert_text (
    print (saved),
    "IPC={instructions} / {cycles};Déchets [self]=4 * {cycles (E)} - {PAPI_FP_OPS (E)};");
}

static void
assert_left_alone (const char *content, CsError code)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *path = g_build_filename (folder, "formulas.ini", NULL);
  g_autoptr (GError) error = NULL;
  char *after;

  cs_test_write (folder, "formulas.ini", content);
  cs_saved_formulas_add (path, &(CsDerivation){ "a", "1", 0 }, &error);
  g_assert_error (error, CS_ERROR, (int) code);
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  cs_assert_text (after, content);
}

static void
test_unreadable (void)
{
  assert_left_alone ("rubbish", CS_ERROR_DAMAGED);
  assert_left_alone ("[Callscope Formulas]\nVersion=1\n[Formula 1]\nName=a\n", CS_ERROR_DAMAGED);
  assert_left_alone ("[Callscope Formulas]\nVersion=2\n", CS_ERROR_UNSUPPORTED);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/formulas/ready", test_ready);
  g_test_add_func ("/formulas/completion", test_completion);
  g_test_add_func ("/formulas/redefine", test_redefine);
  g_test_add_func ("/formulas/saved", test_saved);
  g_test_add_func ("/formulas/hand-edits-stay", test_hand_edits_stay);
  g_test_add_func ("/formulas/version-1", test_version_1);
  g_test_add_func ("/formulas/unreadable", test_unreadable);
  return g_test_run ();
}

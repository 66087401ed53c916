#include <glib/gi18n.h>

#include "analysis/checks/cs-checks.h"
#include "cli/commands/cs-commands.h"
#include "model/cs-error.h"
#include "report/cs-text.h"

#define WORD_WIDTH 11

static char *
dup_success (CsCheck check, guint n_columns)
{
  static const char *const claims[] = {
    [CS_CHECK_CHILDREN] = N_ ("No row holds less than its children."),
    [CS_CHECK_EXCLUSIVE] = N_ ("No exclusive cost exceeds the inclusive one."),
    [CS_CHECK_FRAMES] = N_ ("The exclusive costs of frames add up to the total."),
    [CS_CHECK_THREADS] = N_ ("The threads add up to the summary in every row."),
  };

  return g_strdup_printf (
    ngettext ("%s %u column was checked.", "%s %u columns were checked.", n_columns),
    _ (claims[check]), n_columns);
}

static char *
dup_comparison (CsCheck check, const CsCheckResult *result, const CsTree *tree)
{
  const CsScope scope = cs_tree_get_scope (tree, result->row);
  const char *column = cs_metric_get_info (result->metric)->name;
  const guint id = tree->id[result->row];
  g_autofree char *name = cs_scope_dup_short_name (&scope);

  if (isnan (result->sum) || isnan (result->reference))
    return g_strdup_printf (_ ("“%s” holds values that are not numbers."), column);
  if (check == CS_CHECK_CHILDREN)
    return g_strdup_printf (_ ("In “%s”, %s (id %u) has %.10g, but its children have %.10g."),
                            column, name, id, result->reference, result->sum);
  if (check == CS_CHECK_EXCLUSIVE)
    return g_strdup_printf (_ ("In “%s”, %s (id %u) has %.10g, but its inclusive cost is %.10g."),
                            column, name, id, result->sum, result->reference);
  if (check == CS_CHECK_FRAMES)
    return g_strdup_printf (_ ("In “%s”, the total is %.10g, but the frames have %.10g."), column,
                            result->reference, result->sum);
  return g_strdup_printf (_ ("In “%s”, %s (id %u) has %.10g, but its threads have %.10g."), column,
                          name, id, result->reference, result->sum);
}

static char *
dup_detail (CsCheck check, const CsCheckResult *result, const CsExperiment *experiment)
{
  const char *no_threads = cs_experiment_explain_missing_threads (experiment);
  const guint64 n_more = result->n_cases - 1;
  g_autofree char *comparison = NULL;
  GString *detail;

  if (result->problem != NULL)
    return g_strdup (result->problem);
  if (check == CS_CHECK_FILES)
    return g_strdup (_ ("No file is damaged or from another run."));
  if (check == CS_CHECK_TRACE)
    return g_strdup (result->verdict == CS_VERDICT_SKIP
                       ? _ ("The profile has no trace, or an empty one.")
                       : _ ("All records are in order, and name contexts of the call tree."));
  if (result->verdict == CS_VERDICT_SKIP)
    return g_strdup (check == CS_CHECK_THREADS && no_threads != NULL
                       ? no_threads
                       : _ ("The profile has no such sums."));
  if (result->verdict == CS_VERDICT_PASS)
    return dup_success (check, result->n_metrics);

  comparison = dup_comparison (check, result, cs_experiment_get_tree (experiment));
  detail = g_string_new (comparison);
  if (n_more > 0)
    g_string_append_printf (
      g_string_append_c (detail, ' '),
      ngettext ("%llu more value is off too.", "%llu more values are off too.", n_more),
      (unsigned long long) n_more);
  if (result->verdict == CS_VERDICT_NOTE)
    g_string_append_printf (
      detail, " %s",
      check == CS_CHECK_THREADS ? _ ("Some threads have no files of per-thread values.")
      : check == CS_CHECK_FRAMES
        ? _ ("That is usual where the writer has pruned cheap rows.")
        : _ ("This format’s self costs are differences of measurements, which can be negative."));
  return g_string_free (detail, FALSE);
}

static gboolean
print_table (CsInvocation *invocation, const CsCheckResult *results, GError **error)
{
  static const char *const columns[] = { "check", "result", "detail", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_table (invocation, columns);

  for (CsCheck check = 0; check < CS_N_CHECKS; check++)
    {
      g_autofree char *detail = dup_detail (check, &results[check], invocation->experiment);

      cs_table_writer_add_text (writer, cs_check_to_string (check));
      cs_table_writer_add_text (writer, cs_verdict_to_string (results[check].verdict));
      cs_table_writer_add_text (writer, detail);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

/* Whole lines rather than a table, so that the terminal wraps a long detail instead of cutting it.
 */
static gboolean
print_text (CsInvocation *invocation, const CsCheckResult *results, GError **error)
{
  static const CsStyle styles[] = {
    [CS_VERDICT_SKIP] = CS_STYLE_DIM,
    [CS_VERDICT_PASS] = CS_STYLE_PLAIN,
    [CS_VERDICT_NOTE] = CS_STYLE_BOLD,
    [CS_VERDICT_FAIL] = CS_STYLE_HOT,
  };
  CsTerminal *terminal = cs_invocation_begin_text (invocation);

  for (CsCheck check = 0; check < CS_N_CHECKS; check++)
    {
      const CsVerdict verdict = results[check].verdict;
      g_autofree char *detail = dup_detail (check, &results[check], invocation->experiment);

      if (!cs_terminal_print (terminal, styles[verdict], error, "%-*s%s  %s", WORD_WIDTH,
                              cs_check_to_string (check), cs_verdict_to_string (verdict), detail))
        return FALSE;
    }
  return TRUE;
}

gboolean
cs_check_command (CsInvocation *invocation, GError **error)
{
  CsCheckResult results[CS_N_CHECKS];
  guint n_failed = 0;

  if (!cs_invocation_parse (invocation, NULL, error) || !cs_invocation_open (invocation, error)
      || !cs_check_experiment (invocation->experiment, results, invocation->progress, error)
      || !(invocation->is_for_people ? print_text : print_table) (invocation, results, error))
    return FALSE;

  for (CsCheck check = 0; check < CS_N_CHECKS; check++)
    n_failed += results[check].verdict == CS_VERDICT_FAIL;
  return n_failed == 0
         || cs_fail (error, CS_ERROR_CHECK,
                     ngettext ("%s: %u check failed", "%s: %u checks failed", n_failed),
                     invocation->path, n_failed);
}

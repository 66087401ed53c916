#include <glib/gi18n.h>

#include "analysis/cs-calls.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "model/cs-error.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define HOT_SHARE 0.5
#define MAX_NAME_WIDTH 60

typedef struct
{
  char *function;
  char *metric;

  GPtrArray *metrics; /* the inclusive sum, and then those of --derive */
  CsCalls *calls;
} Request;

static void
request_clear (Request *self)
{
  g_free (self->function);
  g_free (self->metric);
  g_ptr_array_unref (self->metrics);
  g_clear_pointer (&self->calls, cs_calls_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("function", &request->function, N_ ("GLOB"),
                    N_ ("The function; all that match count as one")),
    CS_TEXT_OPTION ("metric", &request->metric, N_ ("NAME"), N_ ("The metric to show")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_accept_query (invocation, FALSE);
  return cs_invocation_parse (invocation, entries, error)
         && (request->function != NULL
             || cs_fail (error, CS_ERROR_USAGE, _ ("name a function, as in --function main")));
}

static gboolean
load (CsInvocation *invocation, const Request *request, GError **error)
{
  const CsMetric *metric;
  CsMetric *inclusive;

  if (!cs_calls_are_possible (invocation->experiment, error)
      || (metric = cs_invocation_find_metric (invocation, request->metric, error)) == NULL)
    return FALSE;

  inclusive = cs_experiment_find_sum (invocation->experiment, metric, CS_COST_INCLUSIVE);
  if (inclusive == NULL)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("“%s” has no inclusive cost that can be added up; choose a measured metric"),
                    cs_metric_get_info (metric)->name);

  g_ptr_array_add (request->metrics, inclusive);
  g_ptr_array_extend (request->metrics, invocation->derived, NULL, NULL);
  cs_query_add_metric (invocation->query, inclusive);
  return cs_invocation_load_view (invocation, error)
         && (invocation->query->selection == NULL
             || !isnan (cs_view_get_value (invocation->view, CS_ROOT_ROW, inclusive))
             || cs_fail (error, CS_ERROR_MISSING, _ ("The threads have no values for “%s”."),
                         cs_metric_get_info (inclusive)->name));
}

/* NULL if there are none. */
static CsContextSet *
find_frames (const CsExperiment *experiment, const char *pattern)
{
  g_autoptr (CsGlob) glob = cs_glob_new (pattern);
  g_autoptr (CsContextSet) frames =
    cs_context_set_new_for_functions (cs_experiment_get_tree (experiment), glob);

  return cs_context_set_get_rows (frames, CS_COST_EXCLUSIVE)->len > 0 ? g_steal_pointer (&frames)
                                                                      : NULL;
}

static gboolean
find_calls (const CsInvocation *invocation, Request *request, GError **error)
{
  CsExperiment *experiment = cs_view_get_experiment (invocation->view);
  g_autoptr (CsContextSet) frames = find_frames (experiment, request->function);
  g_autoptr (CsContextSet) hidden =
    frames == NULL ? find_frames (invocation->experiment, request->function) : NULL;

  if (frames == NULL)
    return cs_fail (
      error, CS_ERROR_USAGE,
      hidden != NULL
        ? _ ("the filters hide every function that matches “%s”")
        : _ ("no function matches “%s”; the whole name must match, and * stands for any text"),
      request->function);

  request->calls =
    cs_calls_new (experiment, frames, CS_NO_ROW, request->metrics, invocation->progress, error);
  return request->calls != NULL;
}

static gboolean
print_table (CsInvocation *invocation, const Request *request, GError **error)
{
  static const char *const columns[] = { "relation", "name",  "file",    "line",
                                         "module",   "value", "percent", NULL };
  static const char *const relations[] = {
    [CS_RELATION_CALLER] = "caller",
    [CS_RELATION_SELF] = "self",
    [CS_RELATION_CALLEE] = "callee",
  };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_derived_table (invocation, columns);

  for (guint i = 0; i < request->calls->calls->len; i++)
    {
      const CsCall *call = &g_array_index (request->calls->calls, CsCall, i);

      cs_table_writer_add_text (writer, relations[call->relation]);
      cs_table_writer_add_text (writer, call->scope.procedure);
      cs_table_writer_add_text (writer, call->scope.file);
      cs_table_writer_add_line (writer, call->scope.line);
      cs_table_writer_add_text (writer, call->scope.module);
      cs_table_writer_add_number (writer, call->values[0]);
      cs_table_writer_add_number (writer, 100 * cs_calls_get_share (request->calls, call));
      for (guint j = 1; j < request->metrics->len; j++)
        cs_table_writer_add_number (writer, call->values[j]);
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static void
add_titles (CsTextTable *table, const Request *request, const char *title)
{
  for (guint i = 0; i < request->metrics->len; i++)
    {
      cs_text_table_take (table, CS_STYLE_BOLD, cs_metric_dup_title (request->metrics->pdata[i]));
      if (i == 0)
        cs_text_table_add (table, CS_STYLE_BOLD, _ ("Share"));
    }
  cs_text_table_add (table, CS_STYLE_BOLD, title);
  cs_text_table_add (table, CS_STYLE_BOLD, "");
}

static void
add_call (CsTextTable *table, const Request *request, const CsCall *call)
{
  const double share = cs_calls_get_share (request->calls, call);
  g_autofree char *fitted = cs_terminal_dup_name (&call->scope, MAX_NAME_WIDTH);

  for (guint i = 0; i < request->metrics->len; i++)
    {
      const CsUnit unit = cs_metric_get_info (request->metrics->pdata[i])->unit;

      cs_text_table_take (table, CS_STYLE_PLAIN,
                          cs_format_part (call->values[i], request->calls->totals[i], unit));
      if (i == 0)
        cs_text_table_take (table, share >= HOT_SHARE ? CS_STYLE_HOT : CS_STYLE_DIM,
                            cs_format_share (share));
    }
  cs_text_table_take (
    table, CS_STYLE_PLAIN,
    g_strconcat (fitted, call->relation == CS_RELATION_SELF ? _ (" (self)") : "", NULL));
  cs_text_table_add (table, CS_STYLE_DIM, cs_path_get_base (call->scope.module));
}

static gboolean
print_text (CsInvocation *invocation, const Request *request, GError **error)
{
  const CsCalls *calls = request->calls;
  const CsMetric *metric = request->metrics->pdata[0];
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *title = cs_metric_dup_title (metric);
  g_autofree char *total = cs_format_value (calls->totals[0], cs_metric_get_info (metric)->unit);
  g_autofree char *share =
    cs_format_share (cs_view_to_share (invocation->view, calls->totals[0], metric));
  g_autofree char *numbers = g_strnfill (request->metrics->len + 1, 'r');
  g_autofree char *alignments = g_strconcat (numbers, "ll", NULL);
  g_autoptr (CsTextTable) table = cs_text_table_new (alignments);

  if (calls->calls->len == 0)
    /* Translators: a function and a metric. */
    return cs_terminal_print (terminal, CS_STYLE_PLAIN, error, _ ("%s has no %s."),
                              request->function, title);

  for (guint i = 0; i < calls->calls->len; i++)
    {
      for (gsize j = 0; i > 0 && i == calls->n_callers && alignments[j] != '\0'; j++)
        cs_text_table_add (table, CS_STYLE_PLAIN, "");
      if (i == 0 || i == calls->n_callers)
        add_titles (table, request, i < calls->n_callers ? _ ("Callers") : _ ("Callees"));
      add_call (table, request, &g_array_index (calls->calls, CsCall, i));
    }
  /* Translators: a function, its cost, and a percentage. */
  return cs_terminal_print (terminal, CS_STYLE_DIM, error, _ ("%s has %s, %s of the total."),
                            request->function, total, share)
         && cs_text_table_print (table, terminal, error);
}

gboolean
cs_calls_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { .metrics = g_ptr_array_new () };

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error)
      || !load (invocation, &request, error) || !find_calls (invocation, &request, error))
    return FALSE;

  return invocation->is_for_people ? print_text (invocation, &request, error)
                                   : print_table (invocation, &request, error);
}

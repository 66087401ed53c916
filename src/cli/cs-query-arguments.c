#include "config.h"

#include "cli/cs-query-arguments.h"

#include <glib/gi18n.h>

#include "analysis/cs-derived-metric.h"
#include "analysis/trace/cs-trace-time.h"
#include "cli/cs-arguments.h"
#include "model/cs-error.h"
#include "report/cs-numbers.h"

void
cs_query_arguments_clear (CsQueryArguments *self)
{
  g_free (self->from);
  g_free (self->to);
  g_free (self->ranks);
  g_free (self->threads);
  g_free (self->experiment_group);
  for (CsHiding hiding = CS_HIDE_SELF; hiding <= CS_HIDE_SUBTREE; hiding++)
    g_strfreev (self->hidden[hiding]);
  g_strfreev (self->hidden_modules);
  g_strfreev (self->derivations);
  g_free (self->grouping);
}

void
cs_query_arguments_offer (CsQueryArguments *self, GOptionContext *options)
{
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("from", &self->from, N_ ("SECONDS"), N_ ("Only the trace from this time on")),
    CS_TEXT_OPTION ("to", &self->to, N_ ("SECONDS"), N_ ("Only the trace up to this time")),
    CS_TEXT_OPTION ("ranks", &self->ranks, N_ ("LIST"), N_ ("Only these ranks, such as 0-3,8")),
    CS_TEXT_OPTION ("threads", &self->threads, N_ ("LIST"), N_ ("Only these thread numbers")),
    CS_TEXT_OPTION ("experiment-group", &self->experiment_group, "N",
                    N_ ("The threads of this group, in an XML database that has several")),
    CS_TEXTS_OPTION ("hide", &self->hidden[CS_HIDE_SELF], N_ ("GLOB"),
                     N_ ("Hide these rows; their children and own cost move up")),
    CS_TEXTS_OPTION ("hide-below", &self->hidden[CS_HIDE_BELOW], N_ ("GLOB"),
                     N_ ("Hide everything below these rows, and add its cost to them")),
    CS_TEXTS_OPTION ("hide-subtree", &self->hidden[CS_HIDE_SUBTREE], N_ ("GLOB"),
                     N_ ("Hide these rows and all below; the cost moves up")),
    CS_TEXTS_OPTION ("hide-module", &self->hidden_modules, N_ ("GLOB"),
                     N_ ("Hide the frames of these modules, by path or base name")),
    CS_FLAG_OPTION ("own-code", &self->keeps_own_code,
                    N_ ("Keep only the program’s own frames, and its calls into libraries")),
    CS_FLAG_OPTION ("fold-recursion", &self->folds_recursion,
                    N_ ("Merge each recursive call into the enclosing call of the same function")),
    CS_TEXTS_OPTION ("derive", &self->derivations, N_ ("NAME=FORMULA"),
                     N_ ("Add a column, as in 'IPC={instructions}/{cycles}'")),
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (options, entries, GETTEXT_PACKAGE);
}

void
cs_query_arguments_offer_grouping (CsQueryArguments *self, GOptionContext *options)
{
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("group", &self->grouping, N_ ("LEVEL"),
                    N_ ("Add up by thread (default), rank or node")),
    CS_FLAG_OPTION ("all-threads", &self->lists_all,
                    N_ ("Count the threads that are idle throughout")),
    CS_FLAG_OPTION ("active", &self->lists_active,
                    /* xgettext:no-c-format */
                    N_ ("Count only the threads with over 1% of the row's maximum")),
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (options, entries, GETTEXT_PACKAGE);
}

static gboolean
add_filters (const CsQueryArguments *self, CsQuery *query, GError **error)
{
  for (CsHiding hiding = CS_HIDE_SELF; hiding <= CS_HIDE_SUBTREE; hiding++)
    for (char **pattern = self->hidden[hiding]; pattern != NULL && *pattern != NULL; pattern++)
      {
        CsFilter *filter = cs_filter_new (hiding, *pattern, error);

        if (filter == NULL)
          return FALSE;
        g_ptr_array_add (query->filters, filter);
      }

  for (char **pattern = self->hidden_modules; pattern != NULL && *pattern != NULL; pattern++)
    {
      CsFilter *filter = cs_filter_new_for_modules (*pattern, error);

      if (filter == NULL)
        return FALSE;
      g_ptr_array_add (query->filters, filter);
    }

  if (self->keeps_own_code)
    g_ptr_array_add (query->filters, cs_filter_new_switch (CS_FILTER_OWN_CODE));
  if (self->folds_recursion)
    g_ptr_array_add (query->filters, cs_filter_new_switch (CS_FILTER_RECURSION));
  return TRUE;
}

static gboolean
parse_range (const CsQueryArguments *self, CsTimeRange *range, GError **error)
{
  *range = (CsTimeRange){ 0, CS_LATEST_TIME };
  return cs_parse_time ("--from", self->from, &range->start, error)
         && cs_parse_time ("--to", self->to, &range->end, error)
         && (range->start < range->end || self->to == NULL
             || cs_fail (error, CS_ERROR_USAGE,
                         self->from != NULL
                           ? _ ("--to must be later than --from")
                           : _ ("--to must be later than 0, when the trace begins")));
}

gboolean
cs_query_arguments_parse (const CsQueryArguments *self, CsQuery *query, GError **error)
{
  static const char *const groupings[] = { "thread", "rank", "node", NULL };
  guint grouping = CS_GROUPING_THREAD;
  CsTimeRange range;

  if (self->lists_all && self->lists_active)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--all-threads",
                    "--active");
  if (!parse_range (self, &range, error)
      || !cs_parse_choice ("--group", self->grouping, groupings, &grouping, error)
      || !cs_parse_count ("--experiment-group", self->experiment_group, 1, G_MAXUINT,
                          &query->spread.experiment_group, error))
    return FALSE;

  query->spread.grouping = grouping;
  if (self->lists_all || self->lists_active)
    query->spread.coverage = self->lists_all ? CS_COVERAGE_ALL : CS_COVERAGE_ACTIVE;
  return add_filters (self, query, error);
}

CsMetric *
cs_parse_formula (const char *option,
                  const char *name,
                  const char *text,
                  const CsExperiment *experiment,
                  const GPtrArray *derived,
                  GError **error)
{
  guint offset;
  CsMetric *metric =
    cs_derive_metric (experiment, derived, &(CsDerivation){ name, text }, &offset, error);

  if (metric == NULL && offset != G_MAXUINT)
    g_prefix_error (error, _ ("%s, at character %u of “%s”: "), option, offset + 1, text);
  else if (metric == NULL)
    g_prefix_error (error, "%s: ", option);
  return metric;
}

gboolean
cs_query_arguments_derive (const CsQueryArguments *self,
                           const CsExperiment *experiment,
                           GPtrArray *derived,
                           GError **error)
{
  for (char **text = self->derivations; text != NULL && *text != NULL; text++)
    {
      g_auto (GStrv) sides = g_strsplit (*text, "=", 2);
      CsMetric *metric;

      if (g_strv_length (sides) != 2)
        return cs_fail (error, CS_ERROR_USAGE, _ ("--derive takes NAME=FORMULA, not “%s”"), *text);

      metric = cs_parse_formula ("--derive", sides[0], sides[1], experiment, derived, error);
      if (metric == NULL)
        return FALSE;
      g_ptr_array_add (derived, metric);
    }
  return TRUE;
}

gboolean
cs_query_arguments_find_range (const CsQueryArguments *self,
                               const CsTrace *trace,
                               CsTimeRange *range,
                               GError **error)
{
  char end[G_ASCII_DTOSTR_BUF_SIZE];

  if (!parse_range (self, range, error))
    return FALSE;

  *range = cs_time_range_intersect (*range, cs_trace_get_extent (trace));
  return range->start < range->end
         || cs_fail (error, CS_ERROR_USAGE,
                     _ ("--from must be before the trace’s end, at %s seconds"),
                     cs_format_exact (end, cs_time_to_seconds (range->end)));
}

gboolean
cs_query_arguments_apply_range (const CsQueryArguments *self,
                                CsExperiment **experiment,
                                CsQuery *query,
                                CsProgress *progress,
                                GError **error)
{
  g_autoptr (CsTrace) trace = NULL;
  g_autoptr (CsExperiment) timed = NULL;

  if (self->from == NULL && self->to == NULL)
    return TRUE;

  trace = cs_experiment_load_trace (*experiment, progress, error);
  if (trace == NULL || !cs_query_arguments_find_range (self, trace, &query->range, error)
      || (timed = cs_trace_time_new (*experiment, query->range, progress, error)) == NULL)
    return FALSE;

  query->has_range = TRUE;
  g_set_object (experiment, timed);
  return TRUE;
}

gboolean
cs_query_arguments_select (const CsQueryArguments *self,
                           CsExperiment *experiment,
                           CsQuery *query,
                           GError **error)
{
  if (self->ranks == NULL && self->threads == NULL)
    return TRUE;

  query->selection = cs_thread_selection_new_from_lists (experiment, query->spread.experiment_group,
                                                         self->ranks, self->threads, error);
  return query->selection != NULL;
}

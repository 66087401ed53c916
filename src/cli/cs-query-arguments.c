#include "config.h"

#include "cli/cs-query-arguments.h"

#include <glib/gi18n.h>

#include "analysis/cs-derived-metric.h"
#include "cli/cs-arguments.h"
#include "model/cs-error.h"

void
cs_query_arguments_clear (CsQueryArguments *self)
{
  g_free (self->ranks);
  g_free (self->threads);
  g_free (self->experiment_group);
  for (CsHiding hiding = CS_HIDE_SELF; hiding <= CS_HIDE_SUBTREE; hiding++)
    g_strfreev (self->hidden[hiding]);
  g_strfreev (self->derivations);
  g_free (self->grouping);
}

void
cs_query_arguments_offer (CsQueryArguments *self, GOptionContext *options)
{
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("ranks", &self->ranks, N_ ("LIST"), N_ ("Only these ranks, such as 0-3,8")),
    CS_TEXT_OPTION ("threads", &self->threads, N_ ("LIST"), N_ ("Only these thread numbers")),
    CS_TEXT_OPTION ("experiment-group", &self->experiment_group, "N",
                    N_ ("The threads of this group, in an XML database that has several")),
    CS_TEXTS_OPTION ("hide", &self->hidden[CS_HIDE_SELF], N_ ("GLOB"),
                     N_ ("Hide these rows; their children and own cost move up")),
    CS_TEXTS_OPTION ("hide-below", &self->hidden[CS_HIDE_BELOW], N_ ("GLOB"),
                     N_ ("Hide all below these rows, which take its cost")),
    CS_TEXTS_OPTION ("hide-subtree", &self->hidden[CS_HIDE_SUBTREE], N_ ("GLOB"),
                     N_ ("Hide these rows and all below; the cost moves up")),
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
  return TRUE;
}

gboolean
cs_query_arguments_parse (const CsQueryArguments *self, CsQuery *query, GError **error)
{
  static const char *const groupings[] = { "thread", "rank", "node", NULL };
  guint grouping = CS_GROUPING_THREAD;

  if (self->lists_all && self->lists_active)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--all-threads",
                    "--active");
  if (!cs_parse_choice ("--group", self->grouping, groupings, &grouping, error)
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

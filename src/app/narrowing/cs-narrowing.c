#include "app/narrowing/cs-narrowing.h"

#include "analysis/spread/cs-thread-plan.h"

void
cs_request_threads (CsPageState *state, CsThreadSelection *selection)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (state);

  if (g_set_object (&query->selection, selection))
    cs_page_state_request (state, query);
}

static gboolean
filters_equal (gconstpointer a, gconstpointer b)
{
  return cs_filter_get_hiding (a) == cs_filter_get_hiding (b)
         && g_str_equal (cs_filter_get_pattern (a), cs_filter_get_pattern (b));
}

void
cs_request_filter (CsPageState *state, CsFilter *filter)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (state);

  if (g_ptr_array_find_with_equal_func (query->filters, filter, filters_equal, NULL))
    return;

  g_ptr_array_add (query->filters, g_object_ref (filter));
  cs_page_state_request (state, query);
}

void
cs_request_filter_removal (CsPageState *state, CsFilter *filter)
{
  g_autoptr (CsQuery) query = cs_page_state_dup_query (state);

  if (filter != NULL)
    g_ptr_array_remove (query->filters, filter);
  else
    g_ptr_array_set_size (query->filters, 0);
  cs_page_state_request (state, query);
}

guint
cs_find_thread_group (const CsView *view, CsMetric *metric, const CsThreadOptions *options)
{
  g_autoptr (CsThreadPlan) plan =
    metric != NULL ? cs_thread_plan_new (cs_experiment_get_original (cs_view_get_experiment (view)),
                                         metric, options, NULL)
                   : NULL;

  return plan != NULL ? cs_thread_source_get_group (plan->source) : 0;
}

char *
cs_error_dup_sentence (const GError *error)
{
  GString *sentence = g_string_new (NULL);

  g_string_append_unichar (sentence, g_unichar_totitle (g_utf8_get_char (error->message)));
  g_string_append (sentence, g_utf8_next_char (error->message));
  return g_string_free (sentence, FALSE);
}

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/series/cs-run-names.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-series-output.h"
#include "model/cs-error.h"
#include "model/cs-metric-names.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-remote-profile.h"

#define TEXT_TOP 20

typedef struct
{
  char *metric_name;
  char *parameter;
  char *x_list;
  CsScaling scaling;
  guint curve;
  guint top;

  GPtrArray *paths;
  GPtrArray *names;
  GArray *x;    /* of double, by path */
  GArray *runs; /* of CsSeriesRun: those that could be read */

  /* Only the first profile stays open, to find the others' metrics. */
  CsExperiment *first;
  CsMetric *metric;
  CsSeriesFunctions *functions; /* or NULL */
} Study;

static void
study_clear (Study *self)
{
  g_free (self->metric_name);
  g_free (self->parameter);
  g_free (self->x_list);
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->names);
  g_array_unref (self->x);
  g_array_unref (self->runs);
  g_clear_object (&self->first);
  g_clear_pointer (&self->functions, cs_series_functions_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Study, study_clear)

static gboolean
parse (CsInvocation *invocation, Study *self, GError **error)
{
  g_autofree char *scaling = NULL;
  g_autofree char *by = NULL;
  g_autofree char *top = NULL;
  g_autofree char *curve = NULL;
  guint choice = 0;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("metric", &self->metric_name, N_ ("NAME"), N_ ("The metric to examine")),
    CS_TEXT_OPTION ("scaling", &scaling, N_ ("KIND"), N_ ("Add the scaling loss: strong or weak")),
    CS_TEXT_OPTION ("x", &self->x_list, N_ ("LIST"),
                    N_ ("A number for each profile (default: its ranks, or threads)")),
    CS_TEXT_OPTION ("parameter", &self->parameter, N_ ("NAME"),
                    N_ ("Take x from this parameter in the names, such as size in run.size25")),
    CS_TEXT_OPTION ("by", &by, "function", N_ ("Show each function’s self cost and loss")),
    CS_TEXT_OPTION ("top", &top, "N", N_ ("Print this many functions (20 in text; 0 for all)")),
    CS_TEXT_OPTION ("curve", &curve, N_ ("KIND"),
                    N_ ("What to draw: time (default), speed-up or efficiency")),
    G_OPTION_ENTRY_NULL,
  };

  invocation->operands = CS_OPERANDS_PROFILES;
  cs_invocation_accept_query (invocation, FALSE);
  cs_invocation_accept_picture (invocation, CS_FIELDS_OF_TIMELINE);
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_picture_arguments_parse (&invocation->picture, CS_FIELDS_OF_TIMELINE, error)
      || !cs_parse_choice ("--by", by, (const char *const[]){ "function", NULL }, &choice, error)
      || !cs_parse_choice ("--scaling", scaling, (const char *const[]){ "strong", "weak", NULL },
                           &choice, error)
      || !cs_parse_choice ("--curve", curve,
                           (const char *const[]){ "time", "speed-up", "efficiency", NULL },
                           &self->curve, error))
    return FALSE;

  self->scaling = scaling != NULL ? CS_SCALING_STRONG + choice : CS_SCALING_NONE;
  self->functions = by != NULL ? cs_series_functions_new () : NULL;
  self->top = invocation->is_for_people ? TEXT_TOP : 0;
  if (self->x_list != NULL && self->parameter != NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--x",
                    "--parameter");
  if (curve != NULL && by != NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--curve", "--by");
  if (curve != NULL && invocation->picture.output == NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--%s describes a picture; give -o FILE"), "curve");
  if (self->curve == CS_CURVE_EFFICIENCY && scaling == NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("the efficiency needs --scaling"));
  if (invocation->query_arguments.derivations != NULL)
    return cs_fail (error, CS_ERROR_USAGE, _ ("a series has no columns to derive others from"));
  return cs_parse_count ("--top", top, 0, G_MAXUINT, &self->top, error);
}

/* A folder of profiles stands for them. */
static gboolean
list_paths (Study *self, const char *const *words, GError **error)
{
  for (; *words != NULL; words++)
    {
      GPtrArray *inner = cs_list_profiles_at (*words, NULL, error);

      if (inner == NULL)
        return FALSE;
      if (inner->len == 0)
        g_ptr_array_add (inner, g_strdup (*words));
      g_ptr_array_extend_and_steal (self->paths, inner);
    }
  for (guint i = 0; i < self->paths->len; i++)
    g_ptr_array_add (self->names, cs_run_dup_name (self->paths->pdata[i]));
  return TRUE;
}

static gboolean
list_x (const Study *self, GError **error)
{
  g_auto (GStrv) words = self->x_list != NULL ? g_strsplit (self->x_list, ",", -1) : NULL;

  if (words != NULL && g_strv_length (words) != self->paths->len)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--x needs one number for each profile, and there are %u"),
                    self->paths->len);

  for (guint i = 0; i < self->paths->len; i++)
    {
      char *end = NULL;
      double x = self->parameter != NULL
                   ? cs_run_name_get_parameter (self->names->pdata[i], self->parameter)
                   : NAN;

      if (words != NULL)
        x = g_ascii_strtod (words[i], &end);
      if (words != NULL && (end == words[i] || *end != '\0' || !isfinite (x)))
        return cs_fail (error, CS_ERROR_USAGE, _ ("--x takes numbers such as 1,2,4, not “%s”"),
                        words[i]);
      g_array_append_val (self->x, x);
    }
  return TRUE;
}

/* With the invocation's time, threads and filters. */
static CsExperiment *
open_narrowed (const CsInvocation *invocation, const char *path, GError **error)
{
  g_autoptr (CsExperiment) experiment =
    cs_open_location (path, invocation->delimiter, invocation->progress, error);
  g_autoptr (CsQuery) query = cs_query_copy (invocation->query);
  g_autoptr (CsView) view = NULL;

  if (experiment != NULL
      && cs_query_arguments_apply_range (&invocation->query_arguments, &experiment, query,
                                         invocation->progress, error)
      && cs_query_arguments_select (&invocation->query_arguments, experiment, query, error))
    view = cs_view_new_for_query (experiment, query, NULL, invocation->progress, error);
  return view != NULL ? g_object_ref (cs_view_get_experiment (view)) : NULL;
}

static gboolean
choose_metric (Study *self, const CsExperiment *first, GError **error)
{
  if (self->metric_name != NULL)
    return (self->metric =
              cs_metrics_find (cs_experiment_get_metrics (first), self->metric_name, error))
           != NULL;

  self->metric = cs_find_default_metric (first);
  return TRUE;
}

static gboolean
read_run (const CsInvocation *invocation, Study *self, guint position, GError **error)
{
  g_autoptr (CsExperiment) experiment =
    open_narrowed (invocation, self->paths->pdata[position], error);
  CsSeriesRun run = { self->names->pdata[position], g_array_index (self->x, double, position) };

  if (experiment == NULL || (self->first == NULL && !choose_metric (self, experiment, error))
      || !cs_series_run_measure (&run, experiment, self->first != NULL ? self->first : experiment,
                                 self->metric, invocation->progress, error)
      || (self->functions != NULL
          && !cs_series_functions_add (self->functions, experiment, &run, invocation->progress,
                                       error)))
    return FALSE;

  cs_warnings_forward (cs_experiment_get_warnings (experiment), invocation->warnings,
                       self->paths->pdata[position]);
  if (self->first == NULL)
    self->first = g_steal_pointer (&experiment);
  run.metric = NULL;
  g_array_append_val (self->runs, run);
  return TRUE;
}

/* A run that cannot be read is only a warning, unless none can. */
static gboolean
read_runs (CsInvocation *invocation, Study *self, GError **error)
{
  g_autoptr (GError) failure = NULL;

  for (guint i = 0; i < self->paths->len; i++)
    {
      const char *path = self->paths->pdata[i];
      g_autoptr (GError) cause = NULL;

      if (read_run (invocation, self, i, &cause))
        continue;
      if (cs_error_is_interruption (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }

      if (strstr (cause->message, self->names->pdata[i]) == NULL
          || g_error_matches (cause, CS_ERROR, CS_ERROR_MISSING)
          || g_error_matches (cause, CS_ERROR, CS_ERROR_USAGE))
        g_prefix_error (&cause, "%s: ", path);
      cs_warnings_add (invocation->warnings, CS_WARNING_NOTE, _ ("A run is left out. %s"),
                       cause->message);
      if (failure == NULL)
        failure = g_steal_pointer (&cause);
    }

  if (self->runs->len == 0)
    g_propagate_error (error, g_steal_pointer (&failure));
  return self->runs->len > 0;
}

static gboolean
check_x (const Study *self, GError **error)
{
  g_autofree char *varied = self->x_list == NULL && self->parameter == NULL
                              ? cs_find_varied_parameter (self->runs, NULL)
                              : NULL;

  for (guint i = 0; i < self->runs->len && self->parameter != NULL; i++)
    if (isnan (g_array_index (self->runs, CsSeriesRun, i).x))
      return cs_fail (error, CS_ERROR_USAGE, _ ("the name “%s” has no parameter “%s”"),
                      g_array_index (self->runs, CsSeriesRun, i).name, self->parameter);
  return varied == NULL
         || cs_fail (error, CS_ERROR_USAGE,
                     _ ("the runs differ in “%s”; give only those with one value of it, or "
                        "--parameter %s, or --x"),
                     varied, varied);
}

gboolean
cs_study_command (CsInvocation *invocation, GError **error)
{
  g_auto (Study) self = { .paths = g_ptr_array_new_with_free_func (g_free),
                          .names = g_ptr_array_new_with_free_func (g_free),
                          .x = g_array_new (FALSE, FALSE, sizeof (double)),
                          .runs = g_array_new (FALSE, FALSE, sizeof (CsSeriesRun)) };
  g_autoptr (CsSeries) series = NULL;
  g_autoptr (GArray) functions = NULL;
  CsSeriesReport report;

  if (!parse (invocation, &self, error) || !cs_invocation_connect (invocation, error)
      || !list_paths (&self, invocation->words, error) || !list_x (&self, error)
      || !read_runs (invocation, &self, error) || !check_x (&self, error)
      || (series = cs_series_new (self.runs, self.scaling, error)) == NULL)
    return FALSE;

  if (cs_series_is_all_repeats (series))
    cs_warnings_add (
      invocation->warnings, CS_WARNING_NOTE,
      _ ("All runs have the same size, so they are averaged as repeats. To keep them "
         "apart, give each a number with --x, as in --x 1,2,3."));

  report =
    (CsSeriesReport){ series, cs_experiment_find_sum (self.first, self.metric, CS_COST_INCLUSIVE),
                      self.parameter };
  if (self.functions == NULL)
    return cs_show_points (invocation, &report, self.curve, error);

  functions = cs_series_functions_join (self.functions, series);
  return cs_show_functions (invocation, &report, functions, self.top, error);
}

#include "app/state/cs-series-plan.h"

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/series/cs-run-names.h"
#include "app/state/cs-locations.h"
#include "app/state/cs-view-source.h"
#include "model/cs-error.h"
#include "model/cs-metric-names.h"

static void
clear_entry (gpointer data)
{
  CsSeriesEntry *entry = data;

  g_object_unref (entry->file);
  g_free (entry->name);
  g_free (entry->label);
  g_clear_object (&entry->experiment);
  g_free (entry->failure);
}

static GArray *
new_entries (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (CsSeriesEntry));

  g_array_set_clear_func (entries, clear_entry);
  return entries;
}

static void
add_entry (GArray *entries, GFile *file)
{
  g_autofree char *path = g_file_get_parse_name (file);

  g_array_append_vals (
    entries, &(CsSeriesEntry){ g_object_ref (file), cs_run_dup_name (path), NULL, NAN }, 1);
}

CsSeriesPlan *
cs_series_plan_new (GFile *const *files, guint n_files)
{
  CsSeriesPlan *self = g_new0 (CsSeriesPlan, 1);

  self->entries = new_entries ();
  for (guint i = 0; i < n_files; i++)
    add_entry (self->entries, files[i]);
  return self;
}

CsSeriesPlan *
cs_series_plan_copy (const CsSeriesPlan *self)
{
  CsSeriesPlan *copy = g_new (CsSeriesPlan, 1);

  *copy = (CsSeriesPlan){ new_entries (), self->scaling, g_strdup (self->parameter),
                          g_strdup (self->quantity), self->is_configured };
  for (guint i = 0; i < self->entries->len; i++)
    {
      const CsSeriesEntry *entry = cs_series_plan_get (self, i);

      g_array_append_vals (
        copy->entries,
        &(CsSeriesEntry){ g_object_ref (entry->file), g_strdup (entry->name),
                          g_strdup (entry->label), entry->x, entry->is_left_out,
                          entry->experiment != NULL ? g_object_ref (entry->experiment) : NULL,
                          g_strdup (entry->failure) },
        1);
    }
  return copy;
}

void
cs_series_plan_free (CsSeriesPlan *self)
{
  g_array_unref (self->entries);
  g_free (self->parameter);
  g_free (self->quantity);
  g_free (self);
}

CsSeriesEntry *
cs_series_plan_get (const CsSeriesPlan *self, guint position)
{
  return &g_array_index (self->entries, CsSeriesEntry, position);
}

static gboolean
unfold_folders (CsSeriesPlan *self, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) given = g_steal_pointer (&self->entries);

  self->entries = new_entries ();
  for (guint i = 0; i < given->len; i++)
    {
      GFile *file = g_array_index (given, CsSeriesEntry, i).file;
      g_autoptr (GPtrArray) inner = cs_file_list_profiles (file, progress, error);

      if (inner == NULL)
        return FALSE;
      if (inner->len == 0)
        add_entry (self->entries, file);
      for (guint j = 0; j < inner->len; j++)
        add_entry (self->entries, inner->pdata[j]);
    }
  return TRUE;
}

gboolean
cs_series_plan_read (CsSeriesPlan *self, CsProgress *progress, GError **error)
{
  if (self->is_configured)
    return TRUE;

  if (!unfold_folders (self, progress, error))
    return FALSE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      CsSeriesEntry *entry = cs_series_plan_get (self, i);
      g_autoptr (GError) cause = NULL;

      entry->experiment = cs_profile_file_read (entry->file, progress, &cause);
      if (cs_error_is_interruption (cause))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }

      entry->failure = cause != NULL ? g_strdup (cause->message) : NULL;
      if (!cs_progress_update (progress, i + 1, self->entries->len, error))
        return FALSE;
    }
  return TRUE;
}

static CsMetric *
choose_metric (const CsSeriesPlan *self, const CsExperiment *first)
{
  CsMetric *chosen = self->quantity != NULL
                       ? cs_metrics_find (cs_experiment_get_metrics (first), self->quantity, NULL)
                       : NULL;

  return chosen != NULL ? chosen : cs_find_default_metric (first);
}

static void
leave_out_other_values (GArray *runs, GPtrArray *entries, const char *parameter, CsWarnings *notes)
{
  const double kept =
    cs_run_name_get_parameter (g_array_index (runs, CsSeriesRun, 0).name, parameter);

  cs_warnings_add (notes, CS_WARNING_NOTE,
                   _ ("The runs also differ in “%s”, so only those with the first run’s value are "
                      "shown. The overview lists them all."),
                   parameter);
  for (guint i = runs->len; i-- > 1;)
    {
      const double value =
        cs_run_name_get_parameter (g_array_index (runs, CsSeriesRun, i).name, parameter);

      if (value != kept && !(isnan (value) && isnan (kept)))
        {
          ((CsSeriesEntry *) g_ptr_array_remove_index (entries, i))->is_left_out = TRUE;
          g_array_remove_index (runs, i);
        }
    }
}

static gboolean
is_in_all_names (const CsSeriesPlan *self, const char *parameter)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (cs_series_plan_get (self, i)->experiment != NULL
        && isnan (cs_run_name_get_parameter (cs_series_plan_get (self, i)->name, parameter)))
      return FALSE;
  return TRUE;
}

/* Runs of one size are repeats, as in the terminal, unless their names differ in a parameter. Where
 * the terminal would ask for x, they go by that parameter, or else by their order. */
static void
choose_x (CsSeriesPlan *self, GArray *runs, GPtrArray *entries, CsWarnings *notes)
{
  g_autoptr (CsSeries) by_size = cs_series_new (runs, CS_SCALING_NONE, NULL);
  g_autofree char *varied = cs_find_varied_parameter (runs, NULL);

  if (by_size == NULL || (by_size->points->len == 1 && varied != NULL))
    {
      self->parameter = varied != NULL && is_in_all_names (self, varied) ? g_strdup (varied) : NULL;
      for (guint i = 0; i < self->entries->len; i++)
        cs_series_plan_get (self, i)->x =
          self->parameter != NULL
            ? cs_run_name_get_parameter (cs_series_plan_get (self, i)->name, varied)
            : i + 1;
      if (self->parameter == NULL)
        return;
    }

  for (char *other; (other = cs_find_varied_parameter (runs, self->parameter)) != NULL;
       g_free (other))
    leave_out_other_values (runs, entries, other, notes);
}

GArray *
cs_series_plan_measure (CsSeriesPlan *self,
                        GPtrArray *entries,
                        CsWarnings *notes,
                        CsProgress *progress)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (CsSeriesRun));

  for (guint i = 0; i < self->entries->len; i++)
    {
      CsSeriesEntry *entry = cs_series_plan_get (self, i);
      CsExperiment *first =
        entries->len > 0 ? ((CsSeriesEntry *) entries->pdata[0])->experiment : entry->experiment;
      CsSeriesRun run = { entry->name, NAN };
      g_autoptr (GError) cause = NULL;

      if (entry->failure != NULL)
        cs_warnings_add (notes, CS_WARNING_NOTE, _ ("A run is left out. %s"), entry->failure);
      else if (entry->is_left_out)
        continue;
      else if (!cs_series_run_measure (&run, entry->experiment, first, choose_metric (self, first),
                                       progress, &cause))
        {
          g_prefix_error (&cause, "%s: ", entry->name);
          cs_warnings_add (notes, CS_WARNING_NOTE, _ ("A run is left out. %s"), cause->message);
        }
      else
        {
          g_array_append_val (runs, run);
          g_ptr_array_add (entries, entry);
        }
    }

  if (!self->is_configured && runs->len > 0)
    choose_x (self, runs, entries, notes);
  self->is_configured = TRUE;
  for (guint i = 0; i < runs->len; i++)
    g_array_index (runs, CsSeriesRun, i).x = ((CsSeriesEntry *) entries->pdata[i])->x;
  return runs;
}

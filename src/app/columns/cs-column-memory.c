#include "config.h"

#include "app/columns/cs-column-memory.h"

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/formulas/cs-derivations.h"
#include "analysis/spread/cs-view-spread.h"

/* The schema says what an entry holds. Another layout would need another key. */
#define KEY "profile-columns"
#define ENTRY_TYPE "((ss)a(usss)a(ss))"
#define ENTRY_FORMAT "(@(ss)a(usss)a(ss))"
#define MOST_PROFILES 200

typedef struct
{
  GSettings *settings;
  GVariant *identity;
  GVariant *stored; /* the entry that needs no storing */
} Memory;

/* Another run may come to lie at the same path, in which a formula's $n would mean another metric.
 */
static GVariant *
identify (const CsExperiment *profile, GFile *file)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (profile);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  g_autofree char *path = g_file_get_parse_name (file);

  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (metrics->pdata[i]);
      g_autofree char *line = g_strdup_printf ("%u %s\n", info->number, info->name);

      g_checksum_update (sum, (const guchar *) line, -1);
    }
  return g_variant_ref_sink (g_variant_new ("(ss)", path, g_checksum_get_string (sum)));
}

static gboolean
is_own_entry (const Memory *self, GVariant *entry)
{
  g_autoptr (GVariant) identity = g_variant_get_child_value (entry, 0);

  return g_variant_equal (identity, self->identity);
}

static GVariant *
describe (const Memory *self, const GPtrArray *derived, const GPtrArray *columns)
{
  GVariantBuilder formulas = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(usss)"));
  GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));

  for (guint i = 0; derived != NULL && i < derived->len; i++)
    {
      const CsDerivation derivation = cs_metric_get_derivation (derived->pdata[i]);

      g_variant_builder_add (&formulas, "(usss)", cs_metric_get_info (derived->pdata[i])->number,
                             derivation.name, derivation.formula,
                             cs_display_get_word (derivation.display));
    }
  for (guint i = 0; i < columns->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (columns->pdata[i]);
      const CsMetricInfo *base =
        info->spread_of != NULL ? cs_metric_get_info (info->spread_of) : info;

      g_variant_builder_add (&names, "(ss)", base->name, cs_figure_get_name (info->figure));
    }
  return g_variant_ref_sink (g_variant_new (ENTRY_FORMAT, self->identity, &formulas, &names));
}

static GVariant *
describe_defaults (const Memory *self, const CsPageState *state)
{
  g_autoptr (GPtrArray) defaults = cs_list_default_metrics (cs_page_state_get_profile (state));

  return describe (self, NULL, defaults);
}

/* The default columns need no entry. */
static void
store (const Memory *self, const CsPageState *state)
{
  g_autoptr (GVariant) defaults = describe_defaults (self, state);
  g_autoptr (GVariant) before = g_settings_get_value (self->settings, KEY);
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" ENTRY_TYPE));

  if (!g_variant_equal (self->stored, defaults))
    g_variant_builder_add_value (&entries, self->stored);
  for (gsize i = 0, count = 1; i < g_variant_n_children (before) && count < MOST_PROFILES; i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (before, i);

      if (is_own_entry (self, entry))
        continue;
      g_variant_builder_add_value (&entries, entry);
      count++;
    }
  g_settings_set_value (self->settings, KEY, g_variant_builder_end (&entries));
}

static void
view_changed_cb (CsPageState *state, Memory *self)
{
  g_autoptr (GVariant) entry = NULL;

  /* The columns of a selected time stand in only while it lasts. */
  if (cs_experiment_get_original (cs_view_get_experiment (cs_page_state_get_view (state)))
      != cs_page_state_get_profile (state))
    return;

  entry = describe (self, cs_page_state_get_derived (state), cs_page_state_get_columns (state));
  if (g_variant_equal (entry, self->stored))
    return;

  g_variant_unref (self->stored);
  self->stored = g_steal_pointer (&entry);
  store (self, state);
}

static GPtrArray *
derive_formulas (CsPageState *state, GVariantIter *formulas)
{
  GPtrArray *derived = g_ptr_array_new_with_free_func (g_object_unref);
  CsDerivation derivation;
  const char *word;
  guint32 number;

  while (g_variant_iter_next (formulas, "(u&s&s&s)", &number, &derivation.name, &derivation.formula,
                              &word))
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *message = NULL;
      g_autoptr (CsMetric) metric = NULL;

      if (!cs_display_parse (word, &derivation.display))
        derivation.display = CS_DISPLAY_NUMBER;
      metric =
        cs_derive_metric (cs_page_state_get_profile (state), derived, &derivation, NULL, &error);
      if (metric != NULL)
        {
          g_ptr_array_add (derived, cs_metric_new_renumbered (metric, number));
          continue;
        }

      message = g_strdup_printf (_ ("The formula “%s”, %s, no longer fits this profile: %s"),
                                 derivation.name, derivation.formula, error->message);
      g_signal_emit_by_name (state, "failed", message);
    }
  return derived;
}

/* Only the very name will do: a column that merely resembles it would show other numbers. */
static CsMetric *
find_column (CsPageState *state, const GPtrArray *offered, const char *name, const char *word)
{
  const gboolean has_threads =
    cs_experiment_get_thread_sources (cs_page_state_get_profile (state))->len > 0;
  CsMetric *metric = NULL;

  for (guint i = 0; metric == NULL && i < offered->len; i++)
    if (g_str_equal (cs_metric_get_info (offered->pdata[i])->name, name))
      metric = offered->pdata[i];

  for (CsFigure figure = CS_FIGURE_MIN; metric != NULL && has_threads && figure < CS_N_FIGURES;
       figure++)
    if (g_str_equal (word, cs_figure_get_name (figure)))
      return cs_page_state_get_figure (state, metric, figure);
  return *word == '\0' ? metric : NULL;
}

static void
restore (Memory *self, CsPageState *state, GVariant *entry)
{
  g_autoptr (GVariantIter) formulas = NULL;
  g_autoptr (GVariantIter) names = NULL;
  g_autoptr (GPtrArray) derived = NULL;
  g_autoptr (GPtrArray) offered = NULL;
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  const char *name;
  const char *word;

  g_variant_get (entry, ENTRY_FORMAT, NULL, &formulas, &names);
  derived = derive_formulas (state, formulas);
  offered = cs_list_operands (cs_page_state_get_profile (state), derived);
  while (g_variant_iter_next (names, "(&s&s)", &name, &word))
    {
      CsMetric *column = find_column (state, offered, name, word);

      if (column != NULL)
        g_ptr_array_add (columns, column);
    }
  if (columns->len == 0)
    g_ptr_array_extend (columns, (GPtrArray *) cs_page_state_get_columns (state), NULL, NULL);

  /* What does not fit stays stored until the user changes something. */
  g_variant_unref (self->stored);
  self->stored = describe (self, derived, columns);
  cs_page_state_define (state, derived);
  cs_page_state_set_columns (state, columns);
}

static void
free_memory (gpointer data, GClosure *closure)
{
  Memory *self = data;

  g_object_unref (self->settings);
  g_variant_unref (self->identity);
  g_variant_unref (self->stored);
  g_free (self);
}

void
cs_column_memory_attach (CsPageState *state, GFile *file)
{
  Memory *self = g_new (Memory, 1);
  g_autoptr (GVariant) entries = NULL;

  *self =
    (Memory){ g_settings_new (APPLICATION_ID), identify (cs_page_state_get_profile (state), file) };
  self->stored = describe_defaults (self, state);
  entries = g_settings_get_value (self->settings, KEY);
  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (entries, i);

      if (is_own_entry (self, entry))
        {
          restore (self, state, entry);
          break;
        }
    }
  g_signal_connect_data (state, "view-changed", G_CALLBACK (view_changed_cb), self, free_memory,
                         G_CONNECT_DEFAULT);
}

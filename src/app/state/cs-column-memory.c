#include "config.h"

#include "app/state/cs-column-memory.h"

#include <glib/gi18n.h>

#include "analysis/formulas/cs-derivations.h"
#include "analysis/spread/cs-view-spread.h"
#include "app/state/cs-profile-settings.h"

#define COLUMNS_KEY "profile-columns"
#define COLUMNS_FORMAT "(@(ss)a(usss)a(ss))"
#define STYLES_KEY "profile-column-styles"
#define STYLES_FORMAT "(@(ss)@a{s(is)})"

struct _CsColumnMemory
{
  GObject parent_instance;

  CsViewLoader *loader;
  CsColumnSet *columns;
  GSettings *settings;
  GVariant *identity;
  GVariant *stored;   /* the entry that needs no storing */
  GVariant *formulas; /* as the settings had them last */
  gboolean is_copying_styles;
};

G_DEFINE_FINAL_TYPE (CsColumnMemory, cs_column_memory, G_TYPE_OBJECT)

static GVariant *
describe (const CsColumnMemory *self, const GPtrArray *derived, const GPtrArray *columns)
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
  return g_variant_ref_sink (g_variant_new (COLUMNS_FORMAT, self->identity, &formulas, &names));
}

static GVariant *
describe_defaults (const CsColumnMemory *self)
{
  g_autoptr (GPtrArray) defaults =
    cs_view_source_list_columns (cs_view_loader_get_source (self->loader));

  return describe (self, NULL, defaults);
}

/* The default columns need no entry. */
static void
store (const CsColumnMemory *self)
{
  g_autoptr (GVariant) defaults = describe_defaults (self);

  cs_profile_settings_store (self->settings, COLUMNS_KEY, self->identity,
                             g_variant_equal (self->stored, defaults) ? NULL : self->stored);
}

static gboolean
is_defined_as (const CsMetric *metric, guint32 number, const CsDerivation *derivation)
{
  const CsDerivation own = cs_metric_get_derivation (metric);

  return cs_metric_get_info (metric)->number == number && own.display == derivation->display
         && g_str_equal (own.name, derivation->name)
         && g_str_equal (own.formula, derivation->formula);
}

/* Up to the first that differs, the page's own metrics are kept, and with them its order. */
static GPtrArray *
derive_formulas (CsColumnMemory *self, GVariantIter *formulas)
{
  const GPtrArray *own = cs_column_set_get_formulas (self->columns);
  gboolean is_same = TRUE;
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

      is_same = is_same && derived->len < own->len
                && is_defined_as (own->pdata[derived->len], number, &derivation);
      if (is_same)
        {
          g_ptr_array_add (derived, g_object_ref (own->pdata[derived->len]));
          continue;
        }

      metric = cs_derive_metric (cs_view_loader_get_profile (self->loader), derived, &derivation,
                                 NULL, &error);
      if (metric != NULL)
        {
          g_ptr_array_add (derived, cs_metric_new_renumbered (metric, number));
          continue;
        }

      message = g_strdup_printf (_ ("The formula “%s”, %s, no longer fits this profile: %s"),
                                 derivation.name, derivation.formula, error->message);
      cs_view_loader_report_failure (self->loader, message);
    }
  return derived;
}

/* Only the very name will do: a column that merely resembles it would show other numbers. */
static CsMetric *
find_column (CsColumnMemory *self, const GPtrArray *offered, const char *name, const char *word)
{
  const gboolean has_threads =
    cs_experiment_get_thread_sources (cs_view_loader_get_profile (self->loader))->len > 0;
  CsMetric *metric = NULL;

  for (guint i = 0; metric == NULL && i < offered->len; i++)
    if (g_str_equal (cs_metric_get_info (offered->pdata[i])->name, name))
      metric = offered->pdata[i];

  for (CsFigure figure = CS_FIGURE_MIN; metric != NULL && has_threads && figure < CS_N_FIGURES;
       figure++)
    if (g_str_equal (word, cs_figure_get_name (figure)))
      return cs_column_set_get_figure (self->columns, metric, figure);
  return *word == '\0' ? metric : NULL;
}

static void
restore (CsColumnMemory *self, GVariant *entry)
{
  g_autoptr (GVariantIter) formulas = NULL;
  g_autoptr (GVariantIter) names = NULL;
  g_autoptr (GPtrArray) derived = NULL;
  g_autoptr (GPtrArray) offered = NULL;
  g_autoptr (GPtrArray) defaults =
    cs_view_source_list_columns (cs_view_loader_get_source (self->loader));
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  const char *name;
  const char *word;

  g_variant_get (entry, COLUMNS_FORMAT, NULL, &formulas, &names);
  derived = derive_formulas (self, formulas);
  offered = cs_list_operands (cs_view_loader_get_profile (self->loader), derived);
  while (g_variant_iter_next (names, "(&s&s)", &name, &word))
    {
      CsMetric *column = find_column (self, offered, name, word);

      if (column != NULL)
        g_ptr_array_add (columns, column);
    }
  if (columns->len == 0)
    g_ptr_array_extend (columns, defaults, NULL, NULL);

  /* What does not fit stays stored until the user changes something. */
  g_variant_unref (self->formulas);
  self->formulas = g_variant_get_child_value (entry, 1);
  g_variant_unref (self->stored);
  self->stored = describe (self, derived, columns);
  cs_column_set_define (self->columns, derived);
  cs_column_set_replace (self->columns, columns);
}

static GVariant *
dup_formulas (GVariant *entry)
{
  return entry != NULL ? g_variant_get_child_value (entry, 1)
                       : g_variant_ref_sink (g_variant_new ("a(usss)", NULL));
}

/* The columns of a selected time stand in only while it lasts. */
static gboolean
shows_profile (const CsColumnMemory *self)
{
  return !cs_view_loader_get_query (self->loader)->has_range
         && !cs_view_get_query (cs_view_loader_get_view (self->loader))->has_range;
}

/* Takes over the formulas that another tab of the profile has stored, which this one would
 * otherwise store over. Returns whether there were any to take. */
static gboolean
follow_formulas (CsColumnMemory *self)
{
  g_autoptr (GVariant) entry =
    cs_profile_settings_dup_entry (self->settings, COLUMNS_KEY, self->identity);
  g_autoptr (GVariant) formulas = dup_formulas (entry);
  g_autoptr (GVariant) names = g_variant_get_child_value (self->stored, 2);
  g_autoptr (GVariant) merged = NULL;

  if (g_variant_equal (formulas, self->formulas))
    return FALSE;

  merged =
    g_variant_ref_sink (g_variant_new_tuple ((GVariant *[]){ self->identity, formulas, names }, 3));
  restore (self, merged);
  return TRUE;
}

static void
stored_columns_changed_cb (CsColumnMemory *self)
{
  if (shows_profile (self))
    follow_formulas (self);
}

static void
view_changed_cb (CsColumnMemory *self)
{
  g_autoptr (GVariant) entry = NULL;

  if (!shows_profile (self) || follow_formulas (self))
    return;

  entry = describe (self, cs_column_set_get_formulas (self->columns),
                    cs_column_set_get_columns (self->columns));
  if (g_variant_equal (entry, self->stored))
    return;

  g_variant_unref (self->formulas);
  self->formulas = dup_formulas (entry);
  g_variant_unref (self->stored);
  self->stored = g_steal_pointer (&entry);
  store (self);
}

static void
styles_changed_cb (CsColumnMemory *self, CsColumnStyles *styles)
{
  g_autoptr (GVariant) description = g_variant_ref_sink (cs_column_styles_describe (styles));

  if (self->is_copying_styles)
    return;

  self->is_copying_styles = TRUE;
  cs_profile_settings_store (self->settings, STYLES_KEY, self->identity,
                             g_variant_n_children (description) > 0
                               ? g_variant_new (STYLES_FORMAT, self->identity, description)
                               : NULL);
  self->is_copying_styles = FALSE;
}

static void
restore_styles (CsColumnMemory *self)
{
  CsColumnStyles *styles = cs_column_set_get_styles (self->columns);
  g_autoptr (GVariant) entry =
    cs_profile_settings_dup_entry (self->settings, STYLES_KEY, self->identity);
  g_autoptr (GVariant) description = entry != NULL ? g_variant_get_child_value (entry, 1) : NULL;

  if (self->is_copying_styles)
    return;

  self->is_copying_styles = TRUE;
  if (description != NULL)
    cs_column_styles_restore (styles, description);
  else
    cs_column_styles_clear (styles);
  self->is_copying_styles = FALSE;
}

static void
cs_column_memory_finalize (GObject *object)
{
  CsColumnMemory *self = CS_COLUMN_MEMORY (object);

  g_object_unref (self->loader);
  g_object_unref (self->columns);
  g_object_unref (self->settings);
  g_variant_unref (self->identity);
  g_variant_unref (self->stored);
  g_variant_unref (self->formulas);

  G_OBJECT_CLASS (cs_column_memory_parent_class)->finalize (object);
}

static void
cs_column_memory_class_init (CsColumnMemoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_column_memory_finalize;
}

static void
cs_column_memory_init (CsColumnMemory *self)
{
  self->settings = g_settings_new (APPLICATION_ID);
  self->formulas = dup_formulas (NULL);
}

CsColumnMemory *
cs_column_memory_new (CsViewLoader *loader, CsColumnSet *columns, GFile *file)
{
  CsColumnMemory *self = g_object_new (CS_TYPE_COLUMN_MEMORY, NULL);
  g_autoptr (GVariant) entry = NULL;

  self->loader = g_object_ref (loader);
  self->columns = g_object_ref (columns);
  self->identity = cs_profile_settings_dup_identity (cs_view_loader_get_profile (loader), file);
  self->stored = describe_defaults (self);

  /* GSettings tells only of keys that were read after a handler was connected. */
  cs_follow (self->settings, "changed::" COLUMNS_KEY, stored_columns_changed_cb, self);
  cs_follow (self->settings, "changed::" STYLES_KEY, restore_styles, self);
  entry = cs_profile_settings_dup_entry (self->settings, COLUMNS_KEY, self->identity);
  if (entry != NULL)
    restore (self, entry);
  restore_styles (self);

  cs_follow (columns, "notify::columns", view_changed_cb, self);
  cs_follow (cs_column_set_get_styles (columns), "changed", styles_changed_cb, self);
  return self;
}

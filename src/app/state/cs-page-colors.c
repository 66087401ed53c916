#include "config.h"

#include "app/state/cs-page-colors.h"

#include "app/state/cs-color-settings.h"
#include "app/state/cs-job.h"

struct _CsPageColors
{
  GObject parent_instance;

  CsExperiment *experiment;
  GSettings *settings;
  CsJob *job;
  CsProcedureColors *colors;
};

G_DEFINE_FINAL_TYPE (CsPageColors, cs_page_colors, G_TYPE_OBJECT)

static void
apply_overrides (CsPageColors *self)
{
  g_autoptr (CsProcedureColors) previous = self->colors;
  g_autoptr (GPtrArray) overrides = cs_color_settings_load (self->settings);

  if (previous == NULL)
    return;

  self->colors = cs_procedure_colors_override (previous, overrides);
  g_object_notify (G_OBJECT (self), "colors");
}

/* Without a trace that opens, the names alone give the colours. */
static gpointer
choose_colors (gconstpointer experiment, CsProgress *progress, GError **error)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace ((gpointer) experiment, progress, NULL);

  return cs_procedure_colors_new (trace, progress);
}

static void
chosen_cb (gpointer owner, gpointer colors, const GError *error)
{
  CsPageColors *self = owner;

  self->colors = colors;
  apply_overrides (self);
}

static void
cs_page_colors_dispose (GObject *object)
{
  CsPageColors *self = CS_PAGE_COLORS (object);

  g_clear_object (&self->job);
  g_clear_object (&self->settings);
  g_clear_object (&self->experiment);
  g_clear_pointer (&self->colors, cs_procedure_colors_unref);

  G_OBJECT_CLASS (cs_page_colors_parent_class)->dispose (object);
}

static void
cs_page_colors_class_init (CsPageColorsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_page_colors_dispose;

  cs_class_add_field (klass, "colors", G_TYPE_POINTER, offsetof (CsPageColors, colors));
}

static void
cs_page_colors_init (CsPageColors *self)
{
  static const CsJobFuncs funcs = { choose_colors, chosen_cb, g_object_unref,
                                    (GDestroyNotify) cs_procedure_colors_unref };

  self->job = cs_job_new (&funcs, self);
  self->settings = g_settings_new (APPLICATION_ID);
  cs_follow (self->settings, "changed::" CS_COLORS_KEY, apply_overrides, self);
}

CsPageColors *
cs_page_colors_new (CsExperiment *profile)
{
  CsPageColors *self = g_object_new (CS_TYPE_PAGE_COLORS, NULL);

  self->experiment = g_object_ref (profile);
  return self;
}

CsProcedureColors *
cs_page_colors_get (CsPageColors *self)
{
  if (self->colors == NULL && !cs_job_is_busy (self->job))
    cs_job_start (self->job, g_object_ref (self->experiment));
  return self->colors;
}

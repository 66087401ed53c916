#include "app/threads/cs-chart-options.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"

struct _CsChartOptions
{
  GtkPopover parent_instance;

  GArray *groups; /* a guint for each entry of @group_chooser */
  guint group;

  GtkWidget *bins_section;
  GtkCheckButton *automatic_bins;
  GtkSpinButton *bin_count;
  GtkWidget *group_section;
  GtkDropDown *group_chooser;
};

G_DEFINE_FINAL_TYPE (CsChartOptions, cs_chart_options, GTK_TYPE_POPOVER)

static void
automatic_toggled_cb (CsChartOptions *self)
{
  g_signal_emit_by_name (self, "bins-changed");
}

static void
bin_count_changed_cb (CsChartOptions *self)
{
  if (!gtk_check_button_get_active (self->automatic_bins))
    g_signal_emit_by_name (self, "bins-changed");
}

static void
group_chosen_cb (CsChartOptions *self, GParamSpec *property, GtkDropDown *chooser)
{
  const guint selected = gtk_drop_down_get_selected (chooser);

  if (selected >= self->groups->len || g_array_index (self->groups, guint, selected) == self->group)
    return;

  self->group = g_array_index (self->groups, guint, selected);
  g_signal_emit_by_name (self, "group-changed");
}

static void
cs_chart_options_finalize (GObject *object)
{
  g_array_unref (CS_CHART_OPTIONS (object)->groups);

  G_OBJECT_CLASS (cs_chart_options_parent_class)->finalize (object);
}

static void
cs_chart_options_class_init (CsChartOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_chart_options_finalize;

  cs_class_add_signal (klass, "bins-changed", G_TYPE_NONE);
  cs_class_add_signal (klass, "group-changed", G_TYPE_NONE);

  cs_class_set_template (klass, "threads/cs-chart-options.ui");
  gtk_widget_class_bind_template_child (widget_class, CsChartOptions, bins_section);
  gtk_widget_class_bind_template_child (widget_class, CsChartOptions, automatic_bins);
  gtk_widget_class_bind_template_child (widget_class, CsChartOptions, bin_count);
  gtk_widget_class_bind_template_child (widget_class, CsChartOptions, group_section);
  gtk_widget_class_bind_template_child (widget_class, CsChartOptions, group_chooser);
  gtk_widget_class_bind_template_callback (widget_class, automatic_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, bin_count_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, group_chosen_cb);
}

static void
cs_chart_options_init (CsChartOptions *self)
{
  self->groups = g_array_new (FALSE, TRUE, sizeof (guint));
  gtk_widget_init_template (GTK_WIDGET (self));
}

guint
cs_chart_options_get_n_bins (const CsChartOptions *self)
{
  return gtk_check_button_get_active (self->automatic_bins)
           ? 0
           : gtk_spin_button_get_value_as_int (self->bin_count);
}

void
cs_chart_options_show_automatic_bins (CsChartOptions *self, guint n_bins)
{
  gtk_spin_button_set_value (self->bin_count, n_bins);
}

void
cs_chart_options_set_has_bins (CsChartOptions *self, gboolean has_bins)
{
  gtk_widget_set_sensitive (self->bins_section, has_bins);
}

void
cs_chart_options_list_groups (CsChartOptions *self, const CsExperiment *experiment)
{
  const GPtrArray *sources =
    experiment != NULL ? cs_experiment_get_thread_sources (experiment) : NULL;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  self->group = 0;
  g_array_set_size (self->groups, 1);
  gtk_string_list_append (names, _ ("First with This Metric"));
  for (guint i = 0; sources != NULL && i < sources->len; i++)
    {
      const guint group = cs_thread_source_get_group (sources->pdata[i]);

      g_array_append_val (self->groups, group);
      gtk_string_list_take (names, g_strdup_printf (_ ("Group %u"), group));
    }

  gtk_drop_down_set_model (self->group_chooser, G_LIST_MODEL (names));
  gtk_widget_set_visible (self->group_section, sources != NULL && sources->len > 1);
}

guint
cs_chart_options_get_group (const CsChartOptions *self)
{
  return self->group;
}

void
cs_chart_options_set_group (CsChartOptions *self, guint group)
{
  self->group = group;
  for (guint i = 0; i < self->groups->len; i++)
    if (g_array_index (self->groups, guint, i) == group)
      gtk_drop_down_set_selected (self->group_chooser, i);
}

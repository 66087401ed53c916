#include "app/source/cs-cost-chooser.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-menus.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-titles.h"

/* A menu has a widget for each, and a profile may have thousands. */
#define MAX_OFFERED 24

struct _CsCostChooser
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *metric_label;
  GMenu *metric_menu;

  GSimpleActionGroup *actions;
  CsColumnSet *columns; /* optional */
  const CsAnnotation *annotation;
};

G_DEFINE_FINAL_TYPE (CsCostChooser, cs_cost_chooser, ADW_TYPE_BIN)

static gboolean
is_chosen (const CsCostChooser *self, const char *action, const char *choice)
{
  g_autoptr (GVariant) state =
    g_action_group_get_action_state (G_ACTION_GROUP (self->actions), action);

  return g_str_equal (g_variant_get_string (state, NULL), choice);
}

/* The sum that would be shown for @metric beside @first, or NULL if that would add nothing. */
static CsMetric *
find_second (const CsView *view, const CsMetric *metric, const CsMetric *first)
{
  const CsExperiment *experiment = cs_view_get_experiment (view);
  CsMetric *sum = cs_experiment_find_sum (experiment, metric, CS_COST_INCLUSIVE);

  return sum != NULL && sum != cs_experiment_find_sum (experiment, first, CS_COST_INCLUSIVE)
             && cs_metric_get_info (sum)->is_additive && cs_metric_has_values (sum)
             && cs_metric_get_info (sum)->visibility != CS_VISIBILITY_INTERNAL
           ? sum
           : NULL;
}

static void
offer (CsCostChooser *self, GPtrArray *offered, const GPtrArray *metrics)
{
  for (guint i = 0; i < metrics->len && offered->len < MAX_OFFERED; i++)
    {
      CsMetric *sum =
        find_second (self->annotation->view, metrics->pdata[i], self->annotation->costs[0]->metric);

      if (sum != NULL && !g_ptr_array_find (offered, sum, NULL))
        g_ptr_array_add (offered, sum);
    }
}

static void
append_metric (CsCostChooser *self, const char *title, const char *name)
{
  cs_menu_append_text (self->metric_menu, title, "costs.second", g_variant_new_string (name));
}

static void
fill_menu_cb (GtkMenuButton *button, gpointer user_data)
{
  CsCostChooser *self = user_data;
  g_autoptr (GPtrArray) offered = g_ptr_array_new ();

  if (self->annotation == NULL)
    return;

  if (self->columns != NULL)
    offer (self, offered, cs_column_set_get_columns (self->columns));
  offer (self, offered,
         cs_experiment_get_metrics (cs_view_get_experiment (self->annotation->view)));

  g_menu_remove_all (self->metric_menu);
  if (offered->len > 0)
    append_metric (self, _ ("None"), "");
  for (guint i = 0; i < offered->len; i++)
    {
      g_autofree char *title = cs_cost_chooser_dup_title (self, offered->pdata[i]);

      append_metric (self, title, cs_metric_get_info (offered->pdata[i])->name);
    }
}

static void
chosen_cb (CsCostChooser *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
cs_cost_chooser_finalize (GObject *object)
{
  g_object_unref (CS_COST_CHOOSER (object)->actions);

  G_OBJECT_CLASS (cs_cost_chooser_parent_class)->finalize (object);
}

static void
cs_cost_chooser_class_init (CsCostChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_cost_chooser_finalize;

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);

  cs_class_set_template (klass, "source/cs-cost-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, CsCostChooser, button);
  gtk_widget_class_bind_template_child (widget_class, CsCostChooser, metric_label);
  gtk_widget_class_bind_template_child (widget_class, CsCostChooser, metric_menu);
}

static void
cs_cost_chooser_init (CsCostChooser *self)
{
  static const GActionEntry entries[] = {
    { .name = "count", .parameter_type = "s", .state = "'row'" },
    { .name = "second", .parameter_type = "s", .state = "''" },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "costs", G_ACTION_GROUP (self->actions));
  g_signal_connect_object (self->actions, "action-state-changed", G_CALLBACK (chosen_cb), self,
                           G_CONNECT_SWAPPED);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, fill_menu_cb, self, NULL);
}

void
cs_cost_chooser_set_columns (CsCostChooser *self, CsColumnSet *columns)
{
  self->columns = columns;
  cs_follow (cs_column_set_get_styles (columns), "changed::title", chosen_cb, self);
}

/* The second metric goes by its name, which is the same in both runs of a comparison. */
void
cs_cost_chooser_fill_in (const CsCostChooser *self, CsAnnotationRequest *request)
{
  const GPtrArray *metrics = cs_experiment_get_metrics (cs_view_get_experiment (request->view));

  request->is_whole_run = is_chosen (self, "count", "run");
  for (guint i = 0; request->metrics[0] != NULL && i < metrics->len; i++)
    if (is_chosen (self, "second", cs_metric_get_info (metrics->pdata[i])->name))
      request->metrics[1] = find_second (request->view, metrics->pdata[i], request->metrics[0]);
}

char *
cs_cost_chooser_dup_title (const CsCostChooser *self, const CsMetric *metric)
{
  if (self->columns == NULL || self->annotation == NULL)
    return cs_metric_dup_title (metric);
  return cs_column_styles_dup_title (cs_column_set_get_styles (self->columns),
                                     self->annotation->view, metric);
}

void
cs_cost_chooser_show (CsCostChooser *self, const CsAnnotation *annotation)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  g_autofree char *titles = NULL;
  g_autofree char *label = NULL;
  g_autofree char *tooltip = NULL;
  const gboolean is_whole_run = is_chosen (self, "count", "run");

  self->annotation = annotation != NULL && annotation->costs[0] != NULL ? annotation : NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), self->annotation != NULL);
  if (annotation == NULL || annotation->costs[0] == NULL)
    return;

  first = cs_cost_chooser_dup_title (self, annotation->costs[0]->metric);
  if (annotation->costs[1] != NULL)
    second = cs_cost_chooser_dup_title (self, annotation->costs[1]->metric);
  titles = g_strjoin (" · ", first, second, NULL);

  /* Translators: %s is a metric's name, such as "CPU time". */
  label = is_whole_run ? g_strdup_printf (_ ("Whole run: %s"), titles) : g_strdup (titles);
  tooltip = g_strdup_printf (is_whole_run ? _ ("Share of the total %s, over all call paths")
                                          : _ ("Share of the total %s, within the selected row"),
                             titles);
  gtk_label_set_text (self->metric_label, label);
  cs_widget_set_tooltip (self->button, tooltip);
}

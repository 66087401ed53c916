#include "app/overview/cs-metric-button.h"

#include "analysis/cs-default-metrics.h"
#include "app/widgets/cs-menus.h"
#include "app/widgets/cs-pane.h"

#define ITEMS_PER_FRAME 16

struct _CsMetricButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *title;

  const CsTitler *titler;
  GSimpleAction *action; /* its state is a position in @metrics */
  GPtrArray *metrics;
  CsMetric *usual;  /* one of them, or NULL */
  CsMetric *chosen; /* likewise */
};

G_DEFINE_FINAL_TYPE (CsMetricButton, cs_metric_button, ADW_TYPE_BIN)

static void
select_position (CsMetricButton *self, guint position)
{
  g_autofree char *title = NULL;

  self->chosen = g_ptr_array_index (self->metrics, position);
  title = cs_titler_dup_title (self->titler, self->chosen);
  gtk_label_set_text (self->title, title);
  g_simple_action_set_state (self->action, g_variant_new_uint32 (position));
}

static void
change_state_cb (CsMetricButton *self, GVariant *state)
{
  const guint position = g_variant_get_uint32 (state);

  if (position >= self->metrics->len || g_ptr_array_index (self->metrics, position) == self->chosen)
    return;
  select_position (self, position);
  g_signal_emit_by_name (self, "chosen");
}

/* An item's widgets take half a millisecond, and a profile may have hundreds of metrics. */
static gboolean
extend_menu_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  const CsMetricButton *self = CS_METRIC_BUTTON (widget);
  GMenuModel *menu = gtk_menu_button_get_menu_model (self->button);
  const guint first = menu != NULL ? (guint) g_menu_model_get_n_items (menu) : self->metrics->len;
  const guint end = MIN (first + ITEMS_PER_FRAME, self->metrics->len);

  for (guint i = first; i < end; i++)
    {
      g_autofree char *title =
        cs_titler_dup_title (self->titler, g_ptr_array_index (self->metrics, i));

      cs_menu_append_text (G_MENU (menu), title, "overview.metric", g_variant_new_uint32 (i));
    }
  return end < self->metrics->len;
}

/* A GtkDropDown would make a row for each metric before anyone opens it. */
static void
create_menu_cb (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GMenu) menu = NULL;

  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;

  menu = g_menu_new ();
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  if (extend_menu_cb (self, NULL, NULL))
    gtk_widget_add_tick_callback (self, extend_menu_cb, NULL, NULL);
}

static void
cs_metric_button_finalize (GObject *object)
{
  CsMetricButton *self = CS_METRIC_BUTTON (object);

  g_object_unref (self->action);
  g_ptr_array_unref (self->metrics);

  G_OBJECT_CLASS (cs_metric_button_parent_class)->finalize (object);
}

static void
cs_metric_button_class_init (CsMetricButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_metric_button_finalize;
  cs_class_add_signal (klass, "chosen", G_TYPE_NONE);

  cs_class_set_template (klass, "overview/cs-metric-button.ui");
  gtk_widget_class_bind_template_child (widget_class, CsMetricButton, button);
  gtk_widget_class_bind_template_child (widget_class, CsMetricButton, title);
}

static void
cs_metric_button_init (CsMetricButton *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, create_menu_cb, self, NULL);
  self->metrics = g_ptr_array_new ();
  self->action =
    g_simple_action_new_stateful ("metric", G_VARIANT_TYPE_UINT32, g_variant_new_uint32 (0));
  cs_follow (self->action, "change-state", change_state_cb, self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "overview", G_ACTION_GROUP (actions));
}

void
cs_metric_button_offer (CsMetricButton *self,
                        const CsExperiment *experiment,
                        const CsTitler *titler)
{
  GPtrArray *old_metrics = self->metrics;
  const CsMetric *usual = cs_find_default_metric (experiment);
  guint position = 0;

  self->titler = titler;
  self->metrics = cs_list_examinable_metrics (experiment);
  self->usual =
    usual != NULL ? cs_experiment_find_sum (experiment, usual, CS_COST_INCLUSIVE) : NULL;
  if (g_ptr_array_find (self->metrics, self->chosen, &position)
      || g_ptr_array_find (self->metrics, self->usual, &position) || self->metrics->len > 0)
    select_position (self, position);
  else
    self->chosen = NULL;
  g_ptr_array_unref (old_metrics);

  gtk_menu_button_set_menu_model (self->button, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), self->metrics->len > 1);
}

CsMetric *
cs_metric_button_get_chosen (const CsMetricButton *self)
{
  return self->chosen != self->usual ? self->chosen : NULL;
}

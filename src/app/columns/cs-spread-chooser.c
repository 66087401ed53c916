#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-metric-words.h"
#include "report/cs-titles.h"

#define FIGURES_PER_LINE 4

/* Chooses the figures of spread that a page shows as columns, and the threads they are about. */
G_DECLARE_FINAL_TYPE (CsSpreadChooser, cs_spread_chooser, CS, SPREAD_CHOOSER, CsPane)

struct _CsSpreadChooser
{
  CsPane parent_instance;

  GtkWidget *choices;
  GtkLabel *missing_label;
  GtkBox *subjects;
  GtkGrid *figures;
  GtkCheckButton *checks[CS_N_FIGURES];

  CsPageState *state;
  GSimpleActionGroup *actions;
  CsMetric *subject; /* the column whose figures are on offer */
};

G_DEFINE_FINAL_TYPE (CsSpreadChooser, cs_spread_chooser, CS_TYPE_PANE)

static void
set_action_state (CsSpreadChooser *self, const char *name, guint value)
{
  g_simple_action_set_state (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)),
    g_variant_new_uint32 (value));
}

static void
update (CsSpreadChooser *self)
{
  const CsQuery *query = cs_view_loader_get_query (self->state->loader);

  set_action_state (self, "grouping", query->spread.grouping);
  set_action_state (self, "coverage", query->spread.coverage);
  for (CsFigure figure = CS_FIGURE_MIN; self->subject != NULL && figure < CS_N_FIGURES; figure++)
    {
      const CsMetric *column =
        cs_column_set_get_figure (self->state->columns, self->subject, figure);

      gtk_check_button_set_label (self->checks[figure],
                                  cs_figure_get_title (figure, cs_metric_get_info (column)->unit));
      gtk_check_button_set_active (self->checks[figure],
                                   cs_column_set_is_requested (self->state->columns, column));
    }
}

static void
figure_toggled_cb (CsSpreadChooser *self, GtkCheckButton *check)
{
  for (CsFigure figure = CS_FIGURE_MIN; figure < CS_N_FIGURES; figure++)
    if (check == self->checks[figure])
      cs_column_set_request (self->state->columns,
                             cs_column_set_get_figure (self->state->columns, self->subject, figure),
                             gtk_check_button_get_active (check));
}

static void
grouping_cb (GSimpleAction *action, GVariant *value, gpointer user_data)
{
  CsSpreadChooser *self = user_data;
  CsThreadOptions options = cs_view_loader_get_query (self->state->loader)->spread;

  options.grouping = g_variant_get_uint32 (value);
  cs_view_loader_set_spread (self->state->loader, options);
}

static void
coverage_cb (GSimpleAction *action, GVariant *value, gpointer user_data)
{
  CsSpreadChooser *self = user_data;
  CsThreadOptions options = cs_view_loader_get_query (self->state->loader)->spread;

  options.coverage = g_variant_get_uint32 (value);
  cs_view_loader_set_spread (self->state->loader, options);
}

static void
subject_toggled_cb (CsSpreadChooser *self, GtkCheckButton *radio)
{
  if (!gtk_check_button_get_active (radio))
    return;

  g_set_object (&self->subject, g_object_get_data (G_OBJECT (radio), "metric"));
  update (self);
}

static void
add_subject (CsSpreadChooser *self, CsMetric *metric)
{
  g_autofree char *title = cs_page_state_dup_title (self->state, metric);
  GtkWidget *radio = gtk_check_button_new_with_label (title);

  g_object_set_data_full (G_OBJECT (radio), "metric", g_object_ref (metric), g_object_unref);
  gtk_check_button_set_group (
    GTK_CHECK_BUTTON (radio),
    GTK_CHECK_BUTTON (gtk_widget_get_first_child (GTK_WIDGET (self->subjects))));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (radio), metric == self->subject);
  g_signal_connect_swapped (radio, "toggled", G_CALLBACK (subject_toggled_cb), self);
  gtk_box_append (self->subjects, radio);
}

/* A column that is gone stays on offer while any of its figures is there. */
static void
list_subjects (CsSpreadChooser *self)
{
  const GPtrArray *columns = cs_column_set_get_columns (self->state->columns);
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();

  cs_box_empty (self->subjects);

  for (guint i = 0; i <= columns->len; i++)
    {
      CsMetric *metric = i < columns->len ? g_ptr_array_index (columns, i) : self->subject;

      if (cs_metric_get_info (metric)->spread_of != NULL)
        metric = cs_metric_get_info (metric)->spread_of;
      if (g_ptr_array_find (listed, metric, NULL))
        continue;
      g_ptr_array_add (listed, metric);
      add_subject (self, metric);
    }
}

static void
cs_spread_chooser_map (GtkWidget *widget)
{
  CsSpreadChooser *self = CS_SPREAD_CHOOSER (widget);

  g_set_object (&self->subject, cs_cursor_get_metric (self->state->cursor));
  list_subjects (self);
  update (self);

  GTK_WIDGET_CLASS (cs_spread_chooser_parent_class)->map (widget);
}

static void
cs_spread_chooser_finalize (GObject *object)
{
  CsSpreadChooser *self = CS_SPREAD_CHOOSER (object);

  g_clear_object (&self->actions);
  g_clear_object (&self->subject);

  G_OBJECT_CLASS (cs_spread_chooser_parent_class)->finalize (object);
}

static void
cs_spread_chooser_bind (CsPane *pane, GObject *state)
{
  CsSpreadChooser *self = CS_SPREAD_CHOOSER (pane);
  const char *missing = cs_experiment_explain_missing_threads (
    cs_view_loader_get_profile (CS_PAGE_STATE (state)->loader));

  self->state = CS_PAGE_STATE (state);
  gtk_widget_set_visible (self->choices, missing == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->missing_label), missing != NULL);
  if (missing != NULL)
    gtk_label_set_text (self->missing_label, missing);
  cs_follow (self->state->loader, "notify::query", update, self);
}

static void
cs_spread_chooser_class_init (CsSpreadChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_spread_chooser_bind;
  G_OBJECT_CLASS (klass)->finalize = cs_spread_chooser_finalize;
  widget_class->map = cs_spread_chooser_map;

  cs_class_set_template (klass, "columns/cs-spread-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSpreadChooser, choices);
  gtk_widget_class_bind_template_child (widget_class, CsSpreadChooser, missing_label);
  gtk_widget_class_bind_template_child (widget_class, CsSpreadChooser, subjects);
  gtk_widget_class_bind_template_child (widget_class, CsSpreadChooser, figures);
}

static void
cs_spread_chooser_init (CsSpreadChooser *self)
{
  /* Their states are a CsGrouping and a CsCoverage. */
  static const GActionEntry entries[] = {
    { .name = "grouping", .parameter_type = "u", .state = "@u 0", .change_state = grouping_cb },
    { .name = "coverage", .parameter_type = "u", .state = "@u 0", .change_state = coverage_cb },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "spread", G_ACTION_GROUP (self->actions));

  for (CsFigure figure = CS_FIGURE_MIN; figure < CS_N_FIGURES; figure++)
    {
      const int index = (int) figure - CS_FIGURE_MIN;
      GtkWidget *check = gtk_check_button_new ();

      self->checks[figure] = GTK_CHECK_BUTTON (check);
      gtk_widget_set_tooltip_text (check, cs_figure_get_description (figure));
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (figure_toggled_cb), self);
      gtk_grid_attach (self->figures, check, index % FIGURES_PER_LINE, index / FIGURES_PER_LINE, 1,
                       1);
    }
}

#include "app/series/cs-series-page.h"

#include "analysis/findings/cs-findings.h"
#include "app/export/cs-picture-window.h"
#include "app/series/cs-run-row.h"
#include "app/state/cs-page-state.h"
#include "app/state/cs-series-source.h"
#include "app/widgets/cs-chart-view.h"
#include "report/cs-text.h"

struct _CsSeriesPage
{
  CsPane parent_instance;

  GtkLabel *verdict;
  GtkDropDown *metric_choice;
  CsChartView *chart_view;
  GtkGrid *table;
  GtkDropDown *ref_choice;
  GtkDropDown *dev_choice;
  GtkWidget *rows;

  CsPageState *state;
  CsJob *job;
  GActionGroup *actions;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (CsSeriesPage, cs_series_page, CS_TYPE_PANE)

static const char *const scalings[] = { "none", "strong", "weak", NULL };
static const char *const curves[] = { "time", "speed-up", "efficiency", NULL };

static const CsSeriesSource *
get_source (const CsSeriesPage *self)
{
  return CS_SERIES_SOURCE (cs_view_loader_get_source (self->state->loader));
}

static guint
get_choice (const CsSeriesPage *self, const char *action, const char *const *names)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (self->actions, action);
  guint choice = 0;

  while (names[choice] != NULL && !g_str_equal (names[choice], g_variant_get_string (state, NULL)))
    choice++;
  return names[choice] != NULL ? choice : 0;
}

static void
show_curve (CsSeriesPage *self)
{
  g_autoptr (CsChart) chart = cs_series_report_new_curve (
    cs_series_source_get_report (get_source (self)), get_choice (self, "curve", curves));

  cs_chart_view_set_chart (self->chart_view, chart);
}

static void
show_table (CsSeriesPage *self)
{
  guint n_columns;
  g_auto (GStrv) cells =
    cs_series_report_dup_table (cs_series_source_get_report (get_source (self)), &n_columns);

  g_assert (n_columns > 0);
  while (gtk_widget_get_first_child (GTK_WIDGET (self->table)) != NULL)
    gtk_grid_remove_row (self->table, 0);
  for (guint i = 0; cells[i] != NULL; i++)
    {
      GtkWidget *cell =
        g_object_new (GTK_TYPE_LABEL, "label", cells[i], "xalign", 1.0, "hexpand", TRUE, NULL);

      cs_widget_set_class (cell, "heading", i < n_columns);
      gtk_grid_attach (self->table, cell, (int) (i % n_columns), (int) (i / n_columns), 1, 1);
    }
}

static void
show_source (CsSeriesPage *self)
{
  const CsSeriesPlan *plan = cs_series_source_get_plan (get_source (self));
  g_autofree char *verdict =
    cs_series_report_dup_verdict (cs_series_source_get_report (get_source (self)));
  guint position = 0;

  self->is_updating = TRUE;
  gtk_label_set_text (self->verdict, verdict);
  g_action_group_change_action_state (self->actions, "scaling",
                                      g_variant_new_string (scalings[plan->scaling]));
  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row), position++)
    cs_run_row_show (CS_RUN_ROW (row), cs_series_plan_get (plan, position),
                     cs_series_source_get_x (get_source (self), position));
  show_curve (self);
  show_table (self);
  self->is_updating = FALSE;
}

static gpointer
load_worker (gconstpointer source, CsProgress *progress, GError **error)
{
  return cs_view_source_load ((CsViewSource *) source, progress, error);
}

static void
loaded_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSeriesPage *self = owner;
  g_autoptr (CsViewSource) source = result;
  g_autofree char *sentence = error != NULL ? cs_error_dup_sentence (error) : NULL;

  if (source != NULL)
    {
      cs_view_loader_set_source (self->state->loader, source);
      return;
    }
  show_source (self);
  cs_view_loader_report_failure (self->state->loader, sentence);
}

/* Once one x is typed, the others keep those that they show. */
static void
read_rows (const CsSeriesPage *self, CsSeriesPlan *plan)
{
  gboolean has_x = FALSE;
  guint position = 0;

  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      CsSeriesEntry *entry = cs_series_plan_get (plan, position++);

      has_x |= !isnan (entry->x);
      if (cs_run_row_read (CS_RUN_ROW (row), entry))
        {
          has_x = TRUE;
          g_clear_pointer (&plan->parameter, g_free);
        }
    }
  for (guint i = 0; i < plan->entries->len && !has_x; i++)
    cs_series_plan_get (plan, i)->x = NAN;
}

static void
apply_cb (CsSeriesPage *self)
{
  GtkStringObject *metric = gtk_drop_down_get_selected_item (self->metric_choice);
  CsSeriesPlan *plan;

  if (self->is_updating)
    return;

  plan = cs_series_plan_copy (cs_series_source_get_plan (get_source (self)));
  plan->scaling = get_choice (self, "scaling", scalings);
  g_free (plan->quantity);
  plan->quantity = metric != NULL ? g_strdup (gtk_string_object_get_string (metric)) : NULL;
  read_rows (self, plan);
  cs_job_start (self->job, cs_series_source_new (plan));
}

/* Efficiency is that of some kind of scaling. */
static void
choose_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsSeriesPage *self = user_data;
  const gboolean is_curve = g_str_equal (g_action_get_name (G_ACTION (action)), "curve");
  gboolean clashes;

  g_simple_action_set_state (action, name);
  clashes = get_choice (self, "curve", curves) == CS_CURVE_EFFICIENCY
            && get_choice (self, "scaling", scalings) == CS_SCALING_NONE;
  if (clashes)
    g_action_group_change_action_state (self->actions, is_curve ? "scaling" : "curve",
                                        g_variant_new_string (is_curve ? "strong" : "time"));
  (is_curve ? show_curve : apply_cb) (self);
}

static void
export_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cs_picture_window_present (self, cs_chart_view_get_chart (CS_SERIES_PAGE (self)->chart_view));
}

static void
compare_cb (CsSeriesPage *self)
{
  const CsSeriesPlan *plan = cs_series_source_get_plan (get_source (self));
  g_autofree char *ref = g_file_get_parse_name (
    cs_series_plan_get (plan, gtk_drop_down_get_selected (self->ref_choice))->file);
  g_autofree char *dev = g_file_get_parse_name (
    cs_series_plan_get (plan, gtk_drop_down_get_selected (self->dev_choice))->file);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.compare-pair", "(ssu)", ref, dev,
                              plan->scaling);
}

static void
offer_metrics (CsSeriesPage *self, const CsExperiment *experiment, const CsMetric *chosen)
{
  g_autoptr (GPtrArray) metrics = cs_list_examinable_metrics (experiment);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint position = 0;

  for (guint i = 0; i < metrics->len; i++)
    gtk_string_list_take (names,
                          cs_text_dup_printable (cs_metric_get_info (metrics->pdata[i])->quantity));
  g_ptr_array_find (metrics, chosen, &position);
  gtk_drop_down_set_model (self->metric_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->metric_choice, position);
  gtk_widget_set_visible (GTK_WIDGET (self->metric_choice), metrics->len > 1);
}

static void
cs_series_page_bind (CsPane *pane, GObject *state)
{
  CsSeriesPage *self = CS_SERIES_PAGE (pane);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  const CsSeriesPlan *plan;
  guint first = G_MAXUINT;
  guint last = 0;

  self->state = CS_PAGE_STATE (state);
  plan = cs_series_source_get_plan (get_source (self));
  for (guint i = 0; i < plan->entries->len; i++)
    {
      GtkWidget *row = g_object_new (CS_TYPE_RUN_ROW, NULL);

      gtk_box_append (GTK_BOX (self->rows), row);
      cs_follow (row, "changed", apply_cb, self);
      gtk_string_list_append (names, cs_series_plan_get (plan, i)->name);
      if (!isnan (cs_series_source_get_x (get_source (self), i)))
        {
          first = MIN (first, i);
          last = i;
        }
    }

  gtk_drop_down_set_model (self->ref_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_model (self->dev_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->ref_choice, first);
  gtk_drop_down_set_selected (self->dev_choice, last);
  offer_metrics (self, cs_series_plan_get (plan, first)->experiment,
                 cs_series_source_get_report (get_source (self))->metric);
  cs_follow (self->state->loader, "notify::source", show_source, self);
  show_source (self);
}

/* The choices lose their models as they go, which is not the user's doing. */
static void
cs_series_page_dispose (GObject *object)
{
  CsSeriesPage *self = CS_SERIES_PAGE (object);

  self->is_updating = TRUE;
  g_clear_object (&self->job);
  g_clear_object (&self->actions);

  G_OBJECT_CLASS (cs_series_page_parent_class)->dispose (object);
}

static void
cs_series_page_class_init (CsSeriesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_series_page_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_series_page_dispose;

  cs_class_set_template (klass, "series/cs-series-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, metric_choice);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, table);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, ref_choice);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, dev_choice);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesPage, rows);
  gtk_widget_class_bind_template_callback (widget_class, apply_cb);
  gtk_widget_class_bind_template_callback (widget_class, compare_cb);
}

static void
cs_series_page_init (CsSeriesPage *self)
{
  static const CsJobFuncs funcs = { load_worker, loaded_cb, g_object_unref, g_object_unref };
  static const GActionEntry entries[] = {
    { "scaling", NULL, "s", "'none'", choose_cb },
    { "curve", NULL, "s", "'time'", choose_cb },
    { "export", export_cb },
  };

  self->is_updating = TRUE;
  self->job = cs_job_new (&funcs, self);
  self->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "series", self->actions);
  gtk_widget_init_template (GTK_WIDGET (self));
}

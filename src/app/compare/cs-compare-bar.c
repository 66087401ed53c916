#include "app/compare/cs-compare-bar.h"

#include <glib/gi18n.h>

#include "app/state/cs-comparison-source.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-comparison-words.h"
#include "report/cs-text.h"

static const char *const scaling_names[] = {
  [CS_SCALING_NONE] = "none",
  [CS_SCALING_STRONG] = "strong",
  [CS_SCALING_WEAK] = "weak",
};

static const CsFigure figures[] = { CS_FIGURE_NONE, CS_FIGURE_MAX, CS_FIGURE_LOST };

struct _CsCompareBar
{
  AdwBin parent_instance;

  GtkLabel *verdict_label;
  GtkLabel *slowest_label;
  GtkLabel *scaling_label;
  GtkDropDown *figure_choice;
  GtkWidget *scaling_buttons;
  GSimpleAction *scaling_action;
  GtkToggleButton *details_button;
  GtkWidget *compare_button;
  GtkLabel *name_labels[CS_N_SIDES];
  GtkDropDown *metric_choices[CS_N_SIDES];
  GtkSpinButton *unit_spins[CS_N_SIDES];
  GtkEditable *rank_entries[CS_N_SIDES];
  GtkEditable *thread_entries[CS_N_SIDES];
  GtkLabel *mistake_label;

  CsViewSource *source;
  CsComparedRuns requested;       /* those of the source, until the user changes them */
  GPtrArray *offered[CS_N_SIDES]; /* the CsMetric of each item of a choice */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (CsCompareBar, cs_compare_bar, ADW_TYPE_BIN)

static void
offer_metrics (CsCompareBar *self, CsSide side)
{
  g_autoptr (GPtrArray) metrics = cs_run_list_metrics (&self->requested.sides[side]);
  g_autoptr (GtkStringList) names = NULL;

  /* The user may have the list open. */
  if (self->offered[side] != NULL && self->offered[side]->len > 0 && metrics->len > 0
      && self->offered[side]->pdata[0] == metrics->pdata[0])
    return;

  names = gtk_string_list_new (NULL);
  for (guint i = 0; i < metrics->len; i++)
    gtk_string_list_take (
      names, cs_text_dup_printable (cs_metric_get_info (g_ptr_array_index (metrics, i))->quantity));
  gtk_drop_down_set_model (self->metric_choices[side], G_LIST_MODEL (names));
  g_clear_pointer (&self->offered[side], g_ptr_array_unref);
  self->offered[side] = g_steal_pointer (&metrics);
}

static void
show_side (CsCompareBar *self, CsSide side)
{
  const CsRun *run = &self->requested.sides[side];
  g_autofree char *name = cs_compared_runs_dup_name (&self->requested, side);
  g_autofree char *ranks = NULL;
  g_autofree char *threads = NULL;
  gboolean is_listed;
  guint index = 0;

  offer_metrics (self, side);
  if (run->metric != NULL && !g_ptr_array_find (self->offered[side], run->metric, &index))
    g_ptr_array_find (self->offered[side],
                      cs_experiment_find_sum (run->experiment, run->metric, CS_COST_INCLUSIVE),
                      &index);
  gtk_label_set_text (self->name_labels[side], name);
  gtk_drop_down_set_selected (self->metric_choices[side], index);
  gtk_spin_button_set_value (self->unit_spins[side], run->units);
  is_listed =
    run->selection == NULL || cs_thread_selection_dup_lists (run->selection, &ranks, &threads);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->rank_entries[side]),
                                  is_listed ? _ ("All ranks") : _ ("Some ranks"));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->thread_entries[side]),
                                  is_listed ? _ ("All threads") : _ ("Some threads"));
  gtk_editable_set_text (self->rank_entries[side], ranks != NULL ? ranks : "");
  gtk_editable_set_text (self->thread_entries[side], threads != NULL ? threads : "");
}

static void
show_requested (CsCompareBar *self)
{
  self->is_updating = TRUE;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    show_side (self, side);
  self->is_updating = FALSE;
}

static void
announce_change (CsCompareBar *self)
{
  g_autoptr (CsViewSource) source = cs_comparison_source_new (&self->requested);

  g_object_set (self, "source", source, NULL);
}

static void
swap_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsCompareBar *self = user_data;
  CsRun *sides = self->requested.sides;
  const CsRun ref = sides[CS_SIDE_REF];

  sides[CS_SIDE_REF] = sides[CS_SIDE_DEV];
  sides[CS_SIDE_DEV] = ref;
  announce_change (self);
}

static gboolean
lacks_units (const CsComparedRuns *runs)
{
  return runs->scaling == CS_SCALING_WEAK
         && MIN (runs->sides[CS_SIDE_REF].units, runs->sides[CS_SIDE_DEV].units) == 0;
}

static void
scaling_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsCompareBar *self = user_data;

  for (CsScaling scaling = 0; scaling < G_N_ELEMENTS (scaling_names); scaling++)
    if (g_str_equal (g_variant_get_string (name, NULL), scaling_names[scaling]))
      self->requested.scaling = scaling;
  g_simple_action_set_state (action, name);
  if (lacks_units (&self->requested))
    gtk_toggle_button_set_active (self->details_button, TRUE);
  announce_change (self);
}

static void
read_metric_choices (CsCompareBar *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      const guint index = gtk_drop_down_get_selected (self->metric_choices[side]);

      if (index < self->offered[side]->len)
        self->requested.sides[side].metric = g_ptr_array_index (self->offered[side], index);
    }
}

static void
compare_cb (CsCompareBar *self)
{
  if (self->is_updating)
    return;

  read_metric_choices (self);
  announce_change (self);
}

/* Dev follows with its counterpart, where it has one. */
static void
ref_metric_chosen_cb (CsCompareBar *self)
{
  CsRun *sides = self->requested.sides;
  CsPairing pairing = { 0 };

  if (self->is_updating)
    return;

  read_metric_choices (self);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    pairing.experiments[side] = sides[side].experiment;
  pairing.metrics[CS_SIDE_REF] = sides[CS_SIDE_REF].metric;
  if (cs_pairing_choose_metrics (&pairing, NULL))
    sides[CS_SIDE_DEV].metric = pairing.metrics[CS_SIDE_DEV];
  announce_change (self);
}

static void
units_changed_cb (CsCompareBar *self)
{
  if (self->is_updating)
    return;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    self->requested.sides[side].units = gtk_spin_button_get_value_as_int (self->unit_spins[side]);
  announce_change (self);
}

static void
figure_chosen_cb (CsCompareBar *self)
{
  if (self->is_updating || self->source == NULL)
    return;

  self->requested.figure = figures[gtk_drop_down_get_selected (self->figure_choice)];
  announce_change (self);
}

static const char *
get_list (GtkEditable *entry)
{
  return *gtk_editable_get_text (entry) != '\0' ? gtk_editable_get_text (entry) : NULL;
}

static void
threads_entered_cb (CsCompareBar *self, GtkEditable *entry)
{
  const CsSide side =
    entry == self->rank_entries[CS_SIDE_REF] || entry == self->thread_entries[CS_SIDE_REF]
      ? CS_SIDE_REF
      : CS_SIDE_DEV;
  const char *ranks = get_list (self->rank_entries[side]);
  const char *threads = get_list (self->thread_entries[side]);
  CsRun *run = &self->requested.sides[side];
  g_autoptr (GError) error = NULL;
  g_autoptr (CsThreadSelection) selection =
    ranks != NULL || threads != NULL
      ? cs_thread_selection_new_from_lists (run->experiment, 0, ranks, threads, &error)
      : NULL;
  g_autofree char *mistake = error != NULL ? cs_error_dup_sentence (error) : NULL;

  cs_label_show (self->mistake_label, mistake);
  if (error != NULL)
    return;

  run->selection = selection;
  run->units = 0;
  self->requested.sides[CS_SIDE_REF].is_rest = self->requested.sides[CS_SIDE_DEV].is_rest = FALSE;
  announce_change (self);
}

static char *
dup_verdict (const CsComparedRuns *runs, const CsComparison *comparison)
{
  if (comparison != NULL)
    return cs_comparison_dup_verdict (comparison);
  if (runs->sides[CS_SIDE_REF].metric == NULL)
    return g_strdup (_ ("Choose the metrics to compare"));
  if (lacks_units (runs))
    return g_strdup (_ ("Enter each run’s number of ranks or threads for weak scaling"));
  return g_strdup (_ ("These runs cannot be compared in this way"));
}

static void
show_outcome (CsCompareBar *self)
{
  const CsComparison *comparison = cs_view_source_get_comparison (self->source);
  const gboolean lacks_metrics = self->requested.sides[CS_SIDE_REF].metric == NULL;
  g_autofree char *verdict = dup_verdict (&self->requested, comparison);
  g_autofree char *scaling =
    comparison != NULL ? cs_comparison_dup_scaling_verdict (comparison) : NULL;
  g_autofree char *slowest =
    comparison != NULL ? cs_comparison_dup_slowest_verdict (comparison) : NULL;

  cs_label_show (self->verdict_label, verdict);
  cs_label_show (self->slowest_label, slowest);
  cs_label_show (self->scaling_label, scaling);
  cs_label_show (self->mistake_label, NULL);
  gtk_widget_set_visible (self->compare_button, lacks_metrics);
  if (lacks_metrics)
    gtk_toggle_button_set_active (self->details_button, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
cs_compare_bar_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, CS_COMPARE_BAR (object)->source);
}

static void
begin (CsCompareBar *self)
{
  g_simple_action_set_state (self->scaling_action,
                             g_variant_new_string (scaling_names[self->requested.scaling]));
  if (!self->requested.takes_means)
    return;

  self->is_updating = TRUE;
  gtk_widget_set_visible (self->scaling_buttons, FALSE);
  gtk_string_list_splice (GTK_STRING_LIST (gtk_drop_down_get_model (self->figure_choice)), 0, 1,
                          (const char *const[]){ _ ("Mean"), NULL });
  gtk_drop_down_set_selected (self->figure_choice, 0);
  self->is_updating = FALSE;
}

static void
cs_compare_bar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsCompareBar *self = CS_COMPARE_BAR (object);
  CsViewSource *source = g_value_get_object (value);
  const gboolean is_first = self->source == NULL;

  if (!CS_IS_COMPARISON_SOURCE (source) || !g_set_object (&self->source, source))
    return;

  self->requested = *cs_comparison_source_get_runs (CS_COMPARISON_SOURCE (source));
  if (is_first)
    begin (self);
  if (cs_view_source_get_opening (source) != NULL || cs_view_source_get_obstacle (source) != NULL)
    show_outcome (self);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    show_requested (self);
}

static void
cs_compare_bar_finalize (GObject *object)
{
  CsCompareBar *self = CS_COMPARE_BAR (object);

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_pointer (&self->offered[side], g_ptr_array_unref);
  g_clear_object (&self->source);

  G_OBJECT_CLASS (cs_compare_bar_parent_class)->finalize (object);
}

/* The choices lose their models as they go, which is not the user's doing. */
static void
cs_compare_bar_dispose (GObject *object)
{
  CS_COMPARE_BAR (object)->is_updating = TRUE;

  G_OBJECT_CLASS (cs_compare_bar_parent_class)->dispose (object);
}

static void
bind_sides (GtkWidgetClass *widget_class, const char *name, gsize offset)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_autofree char *id = g_strconcat (side == CS_SIDE_REF ? "ref_" : "dev_", name, NULL);

      gtk_widget_class_bind_template_child_full (widget_class, id, FALSE,
                                                 (gssize) (offset + side * sizeof (gpointer)));
    }
}

static void
cs_compare_bar_class_init (CsCompareBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_compare_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = cs_compare_bar_finalize;

  G_OBJECT_CLASS (klass)->get_property = cs_compare_bar_get_property;
  G_OBJECT_CLASS (klass)->set_property = cs_compare_bar_set_property;

  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1,
    g_param_spec_object ("source", NULL, NULL, CS_TYPE_VIEW_SOURCE, G_PARAM_READWRITE));

  gtk_widget_class_set_css_name (widget_class, "comparebar");
  cs_class_set_template (klass, "compare/cs-compare-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, verdict_label);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, slowest_label);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, scaling_label);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, figure_choice);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, scaling_buttons);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, mistake_label);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, details_button);
  gtk_widget_class_bind_template_child (widget_class, CsCompareBar, compare_button);
  bind_sides (widget_class, "name", offsetof (CsCompareBar, name_labels));
  bind_sides (widget_class, "metric", offsetof (CsCompareBar, metric_choices));
  bind_sides (widget_class, "units", offsetof (CsCompareBar, unit_spins));
  bind_sides (widget_class, "ranks", offsetof (CsCompareBar, rank_entries));
  bind_sides (widget_class, "threads", offsetof (CsCompareBar, thread_entries));
  gtk_widget_class_bind_template_callback (widget_class, figure_chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, threads_entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, compare_cb);
  gtk_widget_class_bind_template_callback (widget_class, ref_metric_chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, units_changed_cb);
}

static void
cs_compare_bar_init (CsCompareBar *self)
{
  static const GActionEntry entries[] = {
    { .name = "swap", .activate = swap_cb },
    { .name = "scaling", .parameter_type = "s", .state = "'none'", .change_state = scaling_cb },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "compare", G_ACTION_GROUP (actions));
  self->scaling_action =
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "scaling"));
}

#include "config.h"

#include "app/formulas/cs-formula-window.h"

#include <glib/gi18n.h>

#include "analysis/formulas/cs-ready-formulas.h"
#include "analysis/formulas/cs-saved-formulas.h"
#include "app/formulas/cs-formula-editor.h"
#include "app/widgets/cs-pane.h"

struct _CsFormulaWindow
{
  AdwWindow parent_instance;

  GtkStack *stack;
  GtkWidget *back_button;
  AdwBin *editor_bin;
  GtkLabel *message_label;
  GtkListBox *own_list;
  GtkListBox *saved_list;
  GtkListBox *ready_list;
  GtkListBox *peak_list;
  GtkSpinButton *peak_spin;

  CsPageState *state;
};

typedef void (*RowFunc) (CsFormulaWindow *self, GtkWidget *source);

G_DEFINE_FINAL_TYPE (CsFormulaWindow, cs_formula_window, ADW_TYPE_WINDOW)

static void show_lists (CsFormulaWindow *self);

static CsExperiment *
get_experiment (const CsFormulaWindow *self)
{
  return cs_experiment_get_original (
    cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)));
}

static CsMetric *
get_metric (GtkWidget *in_row)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_ancestor (in_row, ADW_TYPE_ACTION_ROW)),
                            "metric");
}

static void
show_message (CsFormulaWindow *self, const char *message)
{
  gtk_label_set_text (self->message_label, message);
  gtk_widget_set_visible (GTK_WIDGET (self->message_label), *message != '\0');
}

/* Under the formula of the row that @button is in. */
static void
show_row_error (GtkWidget *button, const char *message)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW);
  g_autofree char *subtitle = g_markup_printf_escaped (
    "%s\n<b>%s</b>", cs_metric_get_derivation (get_metric (button)).formula, message);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle);
  gtk_widget_add_css_class (row, "error");
}

static void
edit_cb (CsFormulaWindow *self, GtkWidget *source)
{
  GtkWidget *editor =
    cs_formula_editor_new (self->state, ADW_IS_ACTION_ROW (source) ? get_metric (source) : NULL);

  g_signal_connect_swapped (editor, "applied", G_CALLBACK (gtk_window_close), self);
  adw_bin_set_child (self->editor_bin, editor);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->editor_bin));
  gtk_widget_set_visible (self->back_button, TRUE);
  gtk_widget_grab_focus (editor);
}

static void
add_cb (CsFormulaWindow *self, GtkWidget *row)
{
  cs_column_set_add_formula (self->state->columns, get_metric (row));
  cs_cursor_rank_by (self->state->cursor, get_metric (row));
  gtk_window_close (GTK_WINDOW (self));
}

static void
remove_cb (CsFormulaWindow *self, GtkWidget *button)
{
  g_autoptr (GPtrArray) dependents = cs_list_dependents (
    get_experiment (self), cs_column_set_get_formulas (self->state->columns), get_metric (button));

  if (dependents->len > 1)
    {
      g_autofree char *message =
        g_strdup_printf (_ ("“%s” uses this column. Change or remove that formula first."),
                         cs_metric_get_info (g_ptr_array_index (dependents, 1))->name);

      show_row_error (button, message);
      return;
    }
  cs_column_set_remove_formula (self->state->columns, get_metric (button));
  show_lists (self);
}

static void
forget_cb (CsFormulaWindow *self, GtkWidget *button)
{
  g_autofree char *path = cs_saved_formulas_dup_path ();
  g_autoptr (GError) error = NULL;

  if (cs_saved_formulas_remove (path, cs_metric_get_info (get_metric (button))->name, &error))
    show_lists (self);
  else
    show_row_error (button, error->message);
}

static void
fill_row (AdwActionRow *row, CsMetric *metric)
{
  const CsDerivation derivation = cs_metric_get_derivation (metric);
  g_autofree char *title = g_markup_escape_text (derivation.name, -1);
  g_autofree char *subtitle = g_markup_escape_text (derivation.formula, -1);

  g_object_set (row, "title", title, "subtitle", subtitle, NULL);
  g_object_set_data_full (G_OBJECT (row), "metric", g_object_ref (metric), g_object_unref);
}

static void
append_row (CsFormulaWindow *self,
            GtkListBox *list,
            CsMetric *metric,
            RowFunc activate,
            RowFunc discard)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable", TRUE, NULL);

  fill_row (row, metric);
  g_signal_connect_swapped (row, "activated", G_CALLBACK (activate), self);
  adw_action_row_add_prefix (row, gtk_image_new_from_icon_name (activate == edit_cb
                                                                  ? "document-edit-symbolic"
                                                                  : "list-add-symbolic"));
  if (discard != NULL)
    {
      GtkWidget *button =
        g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                      "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove"), NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      _ ("Remove"), -1);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (discard), self);
      adw_action_row_add_suffix (row, button);
    }
  gtk_list_box_append (list, GTK_WIDGET (row));
}

static void
empty_list (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

static void
hide_if_empty (GtkListBox *list)
{
  gtk_widget_set_visible (gtk_widget_get_ancestor (GTK_WIDGET (list), ADW_TYPE_PREFERENCES_GROUP),
                          gtk_list_box_get_row_at_index (list, 0) != NULL);
}

static CsMetric *
derive (const CsFormulaWindow *self, const CsDerivation *derivation)
{
  return cs_derive_metric (get_experiment (self), cs_column_set_get_formulas (self->state->columns),
                           derivation, NULL, NULL);
}

/* Lists those of @derivations (optional) that fit the profile and are not in it yet. */
static void
offer (CsFormulaWindow *self, GtkListBox *list, const GPtrArray *derivations, RowFunc discard)
{
  empty_list (list);
  for (guint i = 0; derivations != NULL && i < derivations->len; i++)
    {
      g_autoptr (CsMetric) metric = derive (self, derivations->pdata[i]);

      if (metric != NULL)
        append_row (self, list, metric, add_cb, discard);
    }
  hide_if_empty (list);
}

static GPtrArray *
list_for_peak (const CsFormulaWindow *self)
{
  return cs_list_peak_formulas (get_experiment (self), gtk_spin_button_get_value (self->peak_spin));
}

/* The rows stay, since a typed peak arrives while the focus is moving to one of them. */
static void
peak_changed_cb (CsFormulaWindow *self)
{
  g_autoptr (GPtrArray) formulas = list_for_peak (self);
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->peak_list, 0);

  for (guint i = 0; row != NULL && i < formulas->len; i++)
    {
      g_autoptr (CsMetric) metric = derive (self, formulas->pdata[i]);

      if (metric == NULL)
        continue;
      fill_row (ADW_ACTION_ROW (row), metric);
      row = gtk_list_box_get_row_at_index (self->peak_list, gtk_list_box_row_get_index (row) + 1);
    }
}

static void
show_lists (CsFormulaWindow *self)
{
  const GPtrArray *derived = cs_column_set_get_formulas (self->state->columns);
  g_autofree char *path = cs_saved_formulas_dup_path ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) saved = cs_saved_formulas_load (path, &error);
  g_autoptr (GPtrArray) ready = cs_list_ready_formulas (get_experiment (self));
  g_autoptr (GPtrArray) for_peak = list_for_peak (self);

  empty_list (self->own_list);
  for (guint i = 0; i < derived->len; i++)
    append_row (self, self->own_list, g_ptr_array_index (derived, i), edit_cb, remove_cb);
  hide_if_empty (self->own_list);
  offer (self, self->saved_list, saved, forget_cb);
  offer (self, self->ready_list, ready, NULL);
  offer (self, self->peak_list, for_peak, NULL);

  show_message (self, error != NULL ? error->message : "");
  gtk_stack_set_visible_child_name (self->stack, "lists");
  gtk_widget_set_visible (self->back_button, FALSE);
}

static void
cs_formula_window_finalize (GObject *object)
{
  g_clear_object (&CS_FORMULA_WINDOW (object)->state);

  G_OBJECT_CLASS (cs_formula_window_parent_class)->finalize (object);
}

static void
cs_formula_window_class_init (CsFormulaWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_formula_window_finalize;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  cs_class_set_template (klass, "formulas/cs-formula-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, editor_bin);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, message_label);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, own_list);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, saved_list);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, ready_list);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, peak_list);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaWindow, peak_spin);
  gtk_widget_class_bind_template_callback (widget_class, edit_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_lists);
  gtk_widget_class_bind_template_callback (widget_class, peak_changed_cb);
}

static void
cs_formula_window_init (CsFormulaWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
cs_formula_window_new (GtkWindow *parent, CsPageState *state)
{
  CsFormulaWindow *self = g_object_new (CS_TYPE_FORMULA_WINDOW, "transient-for", parent, NULL);
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);

  self->state = g_object_ref (state);
  g_settings_bind (settings, "peak-per-cycle", self->peak_spin, "value", G_SETTINGS_BIND_DEFAULT);
  show_lists (self);
  return GTK_WINDOW (self);
}

#include "app/formulas/cs-formula-editor.h"

#include <glib/gi18n.h>

#include "analysis/formulas/cs-completion.h"
#include "analysis/formulas/cs-saved-formulas.h"
#include "app/widgets/cs-field-row.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

struct _CsFormulaEditor
{
  AdwBin parent_instance;

  GtkEditable *name_entry;
  GtkEditable *formula_entry;
  CsFieldRow *formula_row;
  GtkListBox *suggestion_list;
  GtkDropDown *display_chooser; /* in the order of CsDisplay */
  GtkCheckButton *save_check;
  GtkWidget *apply_button;

  CsPageState *state;
  CsMetric *edited;
  CsCompletion *completion;
};

G_DEFINE_FINAL_TYPE (CsFormulaEditor, cs_formula_editor, ADW_TYPE_BIN)

static CsExperiment *
get_experiment (const CsFormulaEditor *self)
{
  return cs_experiment_get_original (
    cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)));
}

/* The column, and then new forms of those that depend on it. */
static GPtrArray *
derive (const CsFormulaEditor *self, guint *offset, GError **error)
{
  const GPtrArray *derived = cs_column_set_get_formulas (self->state->columns);
  const CsDerivation derivation = { gtk_editable_get_text (self->name_entry),
                                    gtk_editable_get_text (self->formula_entry),
                                    gtk_drop_down_get_selected (self->display_chooser) };
  GPtrArray *metrics;
  CsMetric *metric;

  if (self->edited != NULL)
    return cs_redefine_metric (get_experiment (self), derived, self->edited, &derivation, offset,
                               error);

  metric = cs_derive_metric (get_experiment (self), derived, &derivation, offset, error);
  if (metric == NULL)
    return NULL;
  metrics = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (metrics, metric);
  return metrics;
}

/* From the mistake on; the last character stands for what is missing at the end. */
static void
underline (CsFormulaEditor *self, guint offset)
{
  const char *text = gtk_editable_get_text (self->formula_entry);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (offset != G_MAXUINT && *text != '\0')
    {
      PangoAttribute *line = pango_attr_underline_new (PANGO_UNDERLINE_ERROR);

      line->start_index =
        g_utf8_offset_to_pointer (text, MIN (offset, g_utf8_strlen (text, -1) - 1)) - text;
      pango_attr_list_insert (attributes, line);
    }
  gtk_entry_set_attributes (GTK_ENTRY (self->formula_entry), attributes);
}

/* Shows what is wrong beside its field, and gives the columns if nothing is. A mistake in the
 * formula has an offset. An empty formula is only a mistake once it is applied. */
static GPtrArray *
check (CsFormulaEditor *self, gboolean is_final)
{
  const gboolean is_begun = is_final || *gtk_editable_get_text (self->formula_entry) != '\0';
  g_autoptr (GError) error = NULL;
  guint offset = G_MAXUINT;
  GPtrArray *metrics = derive (self, &offset, &error);
  const gboolean is_in_formula = error != NULL && offset != G_MAXUINT;
  g_autofree char *hint = NULL;

  if (metrics != NULL)
    {
      const CsMetricInfo *info = cs_metric_get_info (g_ptr_array_index (metrics, 0));
      g_autofree char *total =
        cs_format_value (cs_metric_get_total (metrics->pdata[0]), info->unit);

      hint =
        g_strdup_printf (_ ("For the whole run: %s"), *total != '\0' ? total : _ ("undefined"));
    }
  g_object_set (self->formula_row, "hint", hint, NULL);

  cs_field_show_error (self->name_entry, error != NULL && !is_in_formula ? error->message : NULL);
  cs_field_show_error (self->formula_entry, is_in_formula && is_begun ? error->message : NULL);
  cs_field_show_error (self->save_check, NULL);
  underline (self, is_in_formula ? offset : G_MAXUINT);
  gtk_widget_set_sensitive (self->apply_button, metrics != NULL);
  return metrics;
}

static void
changed_cb (CsFormulaEditor *self)
{
  g_autoptr (GPtrArray) metrics G_GNUC_UNUSED = check (self, FALSE);
}

static void
suggest (CsFormulaEditor *self)
{
  g_autoptr (GPtrArray) operands =
    cs_list_operands (get_experiment (self), cs_column_set_get_formulas (self->state->columns));
  GtkListBoxRow *old;

  while ((old = gtk_list_box_get_row_at_index (self->suggestion_list, 0)) != NULL)
    gtk_list_box_remove (self->suggestion_list, GTK_WIDGET (old));

  g_ptr_array_remove (operands, self->edited);
  g_clear_pointer (&self->completion, cs_completion_free);
  self->completion = cs_complete_formula (operands, gtk_editable_get_text (self->formula_entry),
                                          gtk_editable_get_position (self->formula_entry));
  for (guint i = 0; i < self->completion->suggestions->len; i++)
    {
      const CsSuggestion *suggestion =
        &g_array_index (self->completion->suggestions, CsSuggestion, i);
      g_autofree char *text = g_strjoin ("    ", suggestion->text, suggestion->detail, NULL);
      g_autofree char *printable = cs_text_dup_printable (text);

      gtk_list_box_append (self->suggestion_list,
                           g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", 0.0,
                                         "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    }
}

static void
suggestion_activated_cb (CsFormulaEditor *self, GtkListBoxRow *row)
{
  g_autoptr (CsCompletion) completion = g_steal_pointer (&self->completion);
  const char *text =
    g_array_index (completion->suggestions, CsSuggestion, gtk_list_box_row_get_index (row)).text;
  int position = (int) completion->start;

  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->formula_entry));
  gtk_editable_delete_text (self->formula_entry, position, (int) completion->end);
  gtk_editable_insert_text (self->formula_entry, text, -1, &position);
  gtk_editable_set_position (self->formula_entry, position);
  suggest (self);
}

static gboolean
save (const CsMetric *metric, GError **error)
{
  g_autofree char *path = cs_saved_formulas_dup_path ();
  const CsDerivation derivation = cs_metric_get_derivation (metric);

  return cs_saved_formulas_add (path, &derivation, error);
}

static gboolean
is_saved (const CsDerivation *derivation)
{
  g_autofree char *path = cs_saved_formulas_dup_path ();
  g_autoptr (GPtrArray) saved = cs_saved_formulas_load (path, NULL);

  for (guint i = 0; saved != NULL && i < saved->len; i++)
    {
      const CsDerivation *other = g_ptr_array_index (saved, i);

      if (g_str_equal (other->name, derivation->name)
          && g_str_equal (other->formula, derivation->formula))
        return TRUE;
    }
  return FALSE;
}

static void
apply (CsFormulaEditor *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) metrics = check (self, TRUE);
  g_autoptr (GPtrArray) replaced = NULL;

  if (metrics == NULL)
    return;
  if (gtk_check_button_get_active (self->save_check)
      && !save (g_ptr_array_index (metrics, 0), &error))
    {
      cs_field_show_error (self->save_check, error->message);
      return;
    }

  if (self->edited != NULL)
    replaced = cs_list_dependents (get_experiment (self),
                                   cs_column_set_get_formulas (self->state->columns), self->edited);
  for (guint i = 0; i < metrics->len; i++)
    {
      cs_column_set_add_formula (self->state->columns, g_ptr_array_index (metrics, i));
      cs_cursor_rank_by (self->state->cursor, g_ptr_array_index (metrics, i));
      if (replaced != NULL)
        cs_column_set_remove_formula (self->state->columns, g_ptr_array_index (replaced, i));
    }
  g_signal_emit_by_name (self, "applied");
}

static gboolean
cs_formula_editor_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CS_FORMULA_EDITOR (widget)->name_entry));
}

static void
cs_formula_editor_finalize (GObject *object)
{
  CsFormulaEditor *self = CS_FORMULA_EDITOR (object);

  g_clear_object (&self->state);
  g_clear_object (&self->edited);
  g_clear_pointer (&self->completion, cs_completion_free);

  G_OBJECT_CLASS (cs_formula_editor_parent_class)->finalize (object);
}

static void
cs_formula_editor_class_init (CsFormulaEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_formula_editor_finalize;
  widget_class->grab_focus = cs_formula_editor_grab_focus;

  cs_class_add_signal (klass, "applied", G_TYPE_NONE);

  cs_class_set_template (klass, "formulas/cs-formula-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, name_entry);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, formula_entry);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, formula_row);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, suggestion_list);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, display_chooser);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, save_check);
  gtk_widget_class_bind_template_child (widget_class, CsFormulaEditor, apply_button);
  gtk_widget_class_bind_template_callback (widget_class, suggestion_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, apply);
}

static void
cs_formula_editor_init (CsFormulaEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_formula_editor_new (CsPageState *state, CsMetric *metric)
{
  CsFormulaEditor *self = g_object_new (CS_TYPE_FORMULA_EDITOR, NULL);

  self->state = g_object_ref (state);
  if (g_set_object (&self->edited, metric))
    {
      const CsDerivation derivation = cs_metric_get_derivation (metric);

      gtk_editable_set_text (self->name_entry, derivation.name);
      gtk_editable_set_text (self->formula_entry, derivation.formula);
      gtk_drop_down_set_selected (self->display_chooser, derivation.display);
      gtk_check_button_set_active (self->save_check, is_saved (&derivation));
      changed_cb (self);
    }

  cs_follow (self->name_entry, "changed", changed_cb, self);
  cs_follow (self->formula_entry, "changed", changed_cb, self);
  cs_follow (self->display_chooser, "notify::selected", changed_cb, self);
  cs_follow (self->formula_entry, "changed", suggest, self);
  cs_follow (self->formula_entry, "notify::cursor-position", suggest, self);
  suggest (self);
  return GTK_WIDGET (self);
}

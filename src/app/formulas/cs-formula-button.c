#include "app/formulas/cs-formula-button.h"

#include <glib/gi18n.h>

#include "app/formulas/cs-formula-window.h"

struct _CsFormulaButton
{
  AdwBin parent_instance;

  CsPageState *state;
};

G_DEFINE_FINAL_TYPE (CsFormulaButton, cs_formula_button, ADW_TYPE_BIN)

static void
clicked_cb (CsFormulaButton *self)
{
  gtk_window_present (
    cs_formula_window_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->state));
}

static void
cs_formula_button_finalize (GObject *object)
{
  g_clear_object (&CS_FORMULA_BUTTON (object)->state);

  G_OBJECT_CLASS (cs_formula_button_parent_class)->finalize (object);
}

static void
cs_formula_button_class_init (CsFormulaButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_formula_button_finalize;
}

static void
cs_formula_button_init (CsFormulaButton *self)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("For_mulas"));

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_widget_set_tooltip_text (button, _ ("Work Out a Column From Others"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked_cb), self);
  adw_bin_set_child (ADW_BIN (self), button);
}

GtkWidget *
cs_formula_button_new (CsPageState *state)
{
  CsFormulaButton *self = g_object_new (CS_TYPE_FORMULA_BUTTON, NULL);

  self->state = g_object_ref (state);
  return GTK_WIDGET (self);
}

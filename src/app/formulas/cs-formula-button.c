#include "app/formulas/cs-formula-button.h"

struct _CsFormulaButton
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsFormulaButton, cs_formula_button, ADW_TYPE_BIN)

static void
cs_formula_button_class_init (CsFormulaButtonClass *klass)
{
}

static void
cs_formula_button_init (CsFormulaButton *self)
{
}

GtkWidget *
cs_formula_button_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_FORMULA_BUTTON, NULL);
}

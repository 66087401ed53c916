#include "app/narrowing/cs-filter-button.h"

struct _CsFilterButton
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsFilterButton, cs_filter_button, ADW_TYPE_BIN)

static void
cs_filter_button_class_init (CsFilterButtonClass *klass)
{
}

static void
cs_filter_button_init (CsFilterButton *self)
{
}

GtkWidget *
cs_filter_button_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_FILTER_BUTTON, NULL);
}

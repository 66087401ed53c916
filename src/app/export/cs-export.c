#include "app/export/cs-export.h"

void
cs_export_add_actions (GtkWidget *page, CsPageState *state)
{
}

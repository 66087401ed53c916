#include "app/overview/cs-overview-page.h"

struct _CsOverviewPage
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsOverviewPage, cs_overview_page, ADW_TYPE_BIN)

static void
cs_overview_page_class_init (CsOverviewPageClass *klass)
{
}

static void
cs_overview_page_init (CsOverviewPage *self)
{
}

GtkWidget *
cs_overview_page_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_OVERVIEW_PAGE, NULL);
}

#include "app/flame/cs-flame-page.h"

struct _CsFlamePage
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsFlamePage, cs_flame_page, ADW_TYPE_BIN)

static void
cs_flame_page_class_init (CsFlamePageClass *klass)
{
}

static void
cs_flame_page_init (CsFlamePage *self)
{
}

GtkWidget *
cs_flame_page_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_FLAME_PAGE, NULL);
}

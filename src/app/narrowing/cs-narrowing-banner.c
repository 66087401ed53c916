#include "app/narrowing/cs-narrowing-banner.h"

struct _CsNarrowingBanner
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsNarrowingBanner, cs_narrowing_banner, ADW_TYPE_BIN)

static void
cs_narrowing_banner_class_init (CsNarrowingBannerClass *klass)
{
}

static void
cs_narrowing_banner_init (CsNarrowingBanner *self)
{
}

GtkWidget *
cs_narrowing_banner_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_NARROWING_BANNER, NULL);
}

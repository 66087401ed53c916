#include "app/search/cs-search-bar.h"

struct _CsSearchBar
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsSearchBar, cs_search_bar, ADW_TYPE_BIN)

static void
cs_search_bar_class_init (CsSearchBarClass *klass)
{
}

static void
cs_search_bar_init (CsSearchBar *self)
{
}

GtkWidget *
cs_search_bar_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_SEARCH_BAR, NULL);
}

void
cs_search_bar_begin (CsSearchBar *self)
{
}

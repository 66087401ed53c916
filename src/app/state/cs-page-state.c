#include "app/state/cs-page-state.h"

G_DEFINE_FINAL_TYPE (CsPageState, cs_page_state, G_TYPE_OBJECT)

static void
cs_page_state_finalize (GObject *object)
{
  CsPageState *self = CS_PAGE_STATE (object);

  g_clear_object (&self->groups);
  g_clear_object (&self->history);
  g_clear_object (&self->colors);
  g_clear_object (&self->rows);
  g_clear_object (&self->cursor);
  g_clear_object (&self->columns);
  g_clear_object (&self->loader);

  G_OBJECT_CLASS (cs_page_state_parent_class)->finalize (object);
}

static void
cs_page_state_class_init (CsPageStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_page_state_finalize;
}

static void
cs_page_state_init (CsPageState *self)
{
}

CsPageState *
cs_page_state_new (CsViewSource *source)
{
  CsPageState *self = g_object_new (CS_TYPE_PAGE_STATE, NULL);

  self->loader = cs_view_loader_new (source);
  self->columns = cs_column_set_new (self->loader);
  self->cursor = cs_cursor_new (self->loader, self->columns);
  self->rows = cs_row_list_new (self->loader, self->cursor);
  self->colors = cs_page_colors_new (cs_view_source_get_experiment (source));
  self->history = cs_history_new (self->loader, self->cursor);
  self->groups = cs_group_finder_new (source);
  return self;
}

char *
cs_page_state_dup_title (const CsPageState *self, const CsMetric *metric)
{
  return cs_column_styles_dup_title (cs_column_set_get_styles (self->columns),
                                     cs_cursor_get_view (self->cursor), metric);
}

CsComparison *
cs_page_state_get_comparison (const CsPageState *self)
{
  return cs_view_source_get_comparison (cs_cursor_get_source (self->cursor));
}

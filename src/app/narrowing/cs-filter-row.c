#include "app/narrowing/cs-filter-row.h"

#include <glib/gi18n.h>

#include "analysis/views/cs-view-filters.h"
#include "app/widgets/cs-pane.h"

struct _CsFilterRow
{
  AdwBin parent_instance;

  GtkLabel *pattern_label;
  GtkLabel *kind_label;
  GtkLabel *matches_label;

  CsPageState *state;
  CsFilter *filter;
};

G_DEFINE_FINAL_TYPE (CsFilterRow, cs_filter_row, ADW_TYPE_BIN)

static const char *
describe_hiding (CsHiding hiding)
{
  if (hiding == CS_HIDE_SELF)
    return _ ("Hides the row");
  return hiding == CS_HIDE_BELOW ? _ ("Hides all below it") : _ ("Hides the row and all below it");
}

static void
remove_cb (CsFilterRow *self)
{
  cs_view_loader_remove_filter (self->state->loader, self->filter);
}

static void
cs_filter_row_finalize (GObject *object)
{
  CsFilterRow *self = CS_FILTER_ROW (object);

  g_clear_object (&self->state);
  g_clear_object (&self->filter);

  G_OBJECT_CLASS (cs_filter_row_parent_class)->finalize (object);
}

static void
cs_filter_row_class_init (CsFilterRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_filter_row_finalize;

  cs_class_set_template (klass, "narrowing/cs-filter-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFilterRow, pattern_label);
  gtk_widget_class_bind_template_child (widget_class, CsFilterRow, kind_label);
  gtk_widget_class_bind_template_child (widget_class, CsFilterRow, matches_label);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
cs_filter_row_init (CsFilterRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_filter_row_new (CsPageState *state, guint position)
{
  CsFilterRow *self = g_object_new (CS_TYPE_FILTER_ROW, NULL);
  const CsView *view = cs_cursor_get_view (state->cursor);
  const guint n_matches = cs_view_count_filter_matches (view, position);
  g_autofree char *matches =
    g_strdup_printf (ngettext ("Matches %u row", "Matches %u rows", n_matches), n_matches);

  self->state = g_object_ref (state);
  self->filter = g_object_ref (g_ptr_array_index (cs_view_get_query (view)->filters, position));

  gtk_label_set_text (self->pattern_label, cs_filter_get_pattern (self->filter));
  gtk_label_set_text (self->kind_label, describe_hiding (cs_filter_get_hiding (self->filter)));
  gtk_label_set_text (self->matches_label, n_matches > 0 ? matches : _ ("Matches nothing"));
  gtk_widget_add_css_class (GTK_WIDGET (self->matches_label),
                            n_matches > 0 ? "dim-label" : "warning");
  return GTK_WIDGET (self);
}

#include "analysis/trace/cs-trace-time.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

/* The choices that only Flat or Hotspots has. They lie above the table, so that the toolbar is the
 * same in every view. */
G_DECLARE_FINAL_TYPE (CsViewBar, cs_view_bar, CS, VIEW_BAR, CsPane)

struct _CsViewBar
{
  CsPane parent_instance;

  GtkWidget *flatten_tools;
  GtkWidget *level_tools;
  GtkDropDown *level_drop_down;
  GtkLabel *note;

  CsPageState *state;
};

G_DEFINE_FINAL_TYPE (CsViewBar, cs_view_bar, CS_TYPE_PANE)

static void
update (CsViewBar *self)
{
  const CsView *view = cs_view_loader_get_view (self->state->loader);
  const CsViewKind kind = cs_view_get_kind (view);
  const CsHotspotLevel level = cs_view_get_query (view)->level;

  gtk_widget_set_visible (GTK_WIDGET (self), kind == CS_VIEW_FLAT || kind == CS_VIEW_HOTSPOTS);
  gtk_widget_set_visible (self->flatten_tools, kind == CS_VIEW_FLAT);
  gtk_widget_set_visible (self->level_tools, kind == CS_VIEW_HOTSPOTS);
  gtk_drop_down_set_selected (self->level_drop_down,
                              cs_view_loader_get_query (self->state->loader)->level);
  cs_label_show (self->note, kind == CS_VIEW_HOTSPOTS
                                 && (level == CS_HOTSPOTS_BY_LINE || level == CS_HOTSPOTS_BY_LOOP)
                               ? cs_experiment_explain_missing_lines (cs_view_get_experiment (view))
                               : NULL);
}

/* The items are in the order of CsHotspotLevel. */
static void
level_selected_cb (CsViewBar *self)
{
  if (self->state != NULL)
    cs_view_loader_set_level (self->state->loader,
                              gtk_drop_down_get_selected (self->level_drop_down));
}

static void
cs_view_bar_bind (CsPane *pane, GObject *state)
{
  CsViewBar *self = CS_VIEW_BAR (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->loader, "notify", update, self);
  update (self);
}

static void
cs_view_bar_class_init (CsViewBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_view_bar_bind;

  gtk_widget_class_set_css_name (widget_class, "viewbar");
  cs_class_set_template (klass, "tree/cs-view-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsViewBar, flatten_tools);
  gtk_widget_class_bind_template_child (widget_class, CsViewBar, level_tools);
  gtk_widget_class_bind_template_child (widget_class, CsViewBar, level_drop_down);
  gtk_widget_class_bind_template_child (widget_class, CsViewBar, note);
  gtk_widget_class_bind_template_callback (widget_class, level_selected_cb);
}

static void
cs_view_bar_init (CsViewBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

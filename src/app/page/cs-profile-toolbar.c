#include "app/page/cs-profile-toolbar.h"

#include "app/flame/cs-flame-tools.h"
#include "app/state/cs-page-state.h"

struct _CsProfileToolbar
{
  CsPane parent_instance;

  GtkWidget *top_down_button;
  GtkWidget *bottom_up_button;
  GtkWidget *hotspots_button;
  GtkWidget *table_tools;
  GtkWidget *imbalance_button;
  GtkMenuButton *columns_button;
  GtkWidget *flame_tools; /* NULL until the flame graph is shown */
  GtkSpinner *spinner;
  GtkBox *choosers;

  CsPageState *state;
};

G_DEFINE_FINAL_TYPE (CsProfileToolbar, cs_profile_toolbar, CS_TYPE_PANE)

static const CsExperiment *
get_experiment (const CsProfileToolbar *self)
{
  return cs_view_get_experiment (cs_cursor_get_view (self->state->cursor));
}

static void
offer_views (CsProfileToolbar *self)
{
  const gboolean has_paths = !cs_experiment_get_info (get_experiment (self))->is_flat;

  gtk_widget_set_visible (self->top_down_button, has_paths);
  gtk_widget_set_visible (self->bottom_up_button, has_paths);
}

static void
show_activity (CsProfileToolbar *self)
{
  gtk_spinner_set_spinning (self->spinner,
                            cs_row_list_is_lagging (self->state->rows)
                              || cs_job_is_busy (cs_view_loader_get_job (self->state->loader)));
}

static void
fill_columns_popover (GtkMenuButton *button, gpointer self)
{
  GtkPopover *popover = gtk_menu_button_get_popover (button);

  if (gtk_popover_get_child (popover) == NULL)
    gtk_popover_set_child (popover, cs_pane_new_inner (self, "CsColumnChooser"));
}

static void
cs_profile_toolbar_bind (CsPane *pane, GObject *state)
{
  CsProfileToolbar *self = CS_PROFILE_TOOLBAR (pane);
  CsViewSource *source = cs_view_loader_get_source (CS_PAGE_STATE (state)->loader);
  const char *missing;

  self->state = CS_PAGE_STATE (state);
  gtk_widget_set_visible (self->hotspots_button, cs_view_source_has (source, CS_FEATURE_HOTSPOTS));
  gtk_widget_set_visible (self->imbalance_button, cs_view_source_has (source, CS_FEATURE_THREADS));
  gtk_widget_set_sensitive (GTK_WIDGET (self->columns_button),
                            cs_cursor_get_metric (self->state->cursor) != NULL);
  missing = cs_experiment_explain_missing_threads (get_experiment (self));
  if (missing != NULL)
    gtk_widget_set_tooltip_text (self->imbalance_button, missing);

  cs_follow (cs_view_loader_get_job (self->state->loader), "notify::busy", show_activity, self);
  cs_follow (self->state->rows, "notify::lagging", show_activity, self);
  cs_follow (self->state->loader, "notify::source", offer_views, self);
  offer_views (self);
  show_activity (self);
}

static void
cs_profile_toolbar_class_init (CsProfileToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_profile_toolbar_bind;

  cs_class_set_template (klass, "page/cs-profile-toolbar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, top_down_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, bottom_up_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, hotspots_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, table_tools);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, imbalance_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, columns_button);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsProfileToolbar, choosers);
}

static void
cs_profile_toolbar_init (CsProfileToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->columns_button, fill_columns_popover, self, NULL);
}

void
cs_profile_toolbar_add_choosers (CsProfileToolbar *self)
{
  gtk_box_append (self->choosers, cs_pane_new_inner (self, "CsFilterButton"));
  gtk_box_append (self->choosers, cs_pane_new_inner (self, "CsThreadChooser"));
}

void
cs_profile_toolbar_show_tools (CsProfileToolbar *self, CsFlamePage *flame)
{
  if (flame != NULL && self->flame_tools == NULL)
    {
      self->flame_tools = cs_flame_tools_new (flame, self->state);
      gtk_box_insert_child_after (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), self->flame_tools,
                                  self->table_tools);
    }
  gtk_widget_set_visible (self->table_tools, flame == NULL);
  if (self->flame_tools != NULL)
    gtk_widget_set_visible (self->flame_tools, flame != NULL);
}

GtkMenuButton *
cs_profile_toolbar_get_columns_button (const CsProfileToolbar *self)
{
  return self->columns_button;
}

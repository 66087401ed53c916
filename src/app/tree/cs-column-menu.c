#include "app/tree/cs-column-menu.h"

#include "report/cs-titles.h"

struct _CsColumnMenu
{
  CsPane parent_instance;

  GtkWidget *menu;
  GtkWidget *renamer;
  GtkEntry *title_entry;

  CsPageState *state;
  CsTreeColumns *columns;
  CsMetric *metric; /* that for which the menu was opened last */
};

G_DEFINE_FINAL_TYPE (CsColumnMenu, cs_column_menu, CS_TYPE_PANE)

static void
pop_up (CsColumnMenu *self, GtkWidget *popover)
{
  GtkWidget *title = cs_tree_columns_get_title (self->columns, self->metric);
  const int width = gtk_widget_get_width (GTK_WIDGET (self));
  graphene_rect_t bounds;

  /* The title may have been scrolled out of view. */
  if (gtk_widget_compute_bounds (title, GTK_WIDGET (self), &bounds))
    gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                                 &(GdkRectangle){ CLAMP ((int) bounds.origin.x, 0, width - 1), 0, 1,
                                                  (int) bounds.size.height });
  gtk_popover_popup (GTK_POPOVER (popover));
}

static gboolean
find_position (const CsColumnMenu *self, guint *position)
{
  return g_ptr_array_find ((GPtrArray *) cs_column_set_get_columns (self->state->columns),
                           self->metric, position);
}

static void
move (CsColumnMenu *self, int distance)
{
  guint position;

  if (find_position (self, &position))
    cs_column_set_move (self->state->columns, self->metric, MAX ((int) position + distance, 0));
}

static void
move_left_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  move (CS_COLUMN_MENU (widget), -1);
}

static void
move_right_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  move (CS_COLUMN_MENU (widget), 1);
}

static void
hide_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsColumnMenu *self = CS_COLUMN_MENU (widget);

  cs_column_set_request (self->state->columns, self->metric, FALSE);
}

static void
rename_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsColumnMenu *self = CS_COLUMN_MENU (widget);
  const CsColumnStyles *styles = cs_column_set_get_styles (self->state->columns);
  g_autofree char *usual = cs_metric_dup_title (self->metric);

  gtk_entry_set_placeholder_text (self->title_entry, usual);
  gtk_editable_set_text (GTK_EDITABLE (self->title_entry),
                         cs_column_styles_get_title (styles, self->metric));
  pop_up (self, self->renamer);
}

static void
title_entered_cb (CsColumnMenu *self)
{
  cs_column_styles_set_title (cs_column_set_get_styles (self->state->columns), self->metric,
                              gtk_editable_get_text (GTK_EDITABLE (self->title_entry)));
  gtk_popover_popdown (GTK_POPOVER (self->renamer));
}

static void
fit_values_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_tree_columns_fit_values (CS_COLUMN_MENU (widget)->columns);
}

static void
fit_titles_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_column_styles_clear_widths (
    cs_column_set_get_styles (CS_COLUMN_MENU (widget)->state->columns));
}

static void
cs_column_menu_bind (CsPane *pane, GObject *state)
{
  CS_COLUMN_MENU (pane)->state = CS_PAGE_STATE (state);
}

static void
cs_column_menu_dispose (GObject *object)
{
  g_clear_object (&CS_COLUMN_MENU (object)->metric);

  G_OBJECT_CLASS (cs_column_menu_parent_class)->dispose (object);
}

static void
cs_column_menu_class_init (CsColumnMenuClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_column_menu_dispose;
  CS_PANE_CLASS (klass)->bind = cs_column_menu_bind;

  gtk_widget_class_install_action (widget_class, "column.move-left", NULL, move_left_cb);
  gtk_widget_class_install_action (widget_class, "column.move-right", NULL, move_right_cb);
  gtk_widget_class_install_action (widget_class, "column.rename", NULL, rename_cb);
  gtk_widget_class_install_action (widget_class, "column.hide", NULL, hide_cb);
  gtk_widget_class_install_action (widget_class, "column.fit-values", NULL, fit_values_cb);
  gtk_widget_class_install_action (widget_class, "column.fit-titles", NULL, fit_titles_cb);
  cs_class_set_template (klass, "tree/cs-column-menu.ui");
  gtk_widget_class_bind_template_child (widget_class, CsColumnMenu, menu);
  gtk_widget_class_bind_template_child (widget_class, CsColumnMenu, renamer);
  gtk_widget_class_bind_template_child (widget_class, CsColumnMenu, title_entry);
  gtk_widget_class_bind_template_callback (widget_class, title_entered_cb);
}

static void
cs_column_menu_init (CsColumnMenu *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_column_menu_open (CsColumnMenu *self, CsTreeColumns *columns, CsMetric *metric)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const guint n_columns = cs_column_set_get_columns (self->state->columns)->len;
  gboolean has_values;
  guint position;

  self->columns = columns;
  g_set_object (&self->metric, metric);
  has_values = find_position (self, &position);
  gtk_widget_action_set_enabled (widget, "column.move-left", has_values && position > 0);
  gtk_widget_action_set_enabled (widget, "column.move-right",
                                 has_values && position + 1 < n_columns);
  gtk_widget_action_set_enabled (widget, "column.rename", has_values);
  gtk_widget_action_set_enabled (widget, "column.hide", has_values);
  pop_up (self, self->menu);
}

GtkWidget *
cs_column_menu_get_open_popover (const CsColumnMenu *self)
{
  if (gtk_widget_get_visible (self->renamer))
    return self->renamer;
  return gtk_widget_get_visible (self->menu) ? self->menu : NULL;
}

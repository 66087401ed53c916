#include "app/tree/cs-tree-view-private.h"

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-hot-path.h"

G_DEFINE_FINAL_TYPE (CsTreeView, cs_tree_view, GTK_TYPE_WIDGET)

static gboolean
has_focus_in_table (CsTreeView *self)
{
  return gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->scrolled_window;
}

GtkWidget *
cs_tree_view_reveal_selected_row (CsTreeView *self)
{
  return cs_tree_scroller_reveal (self->scroller,
                                  gtk_single_selection_get_selected (self->selection));
}

static gboolean
cs_tree_view_grab_focus (GtkWidget *widget)
{
  GtkWidget *row = cs_tree_view_reveal_selected_row (CS_TREE_VIEW (widget));

  return row != NULL && gtk_widget_grab_focus (row);
}

static void
show_selection (CsTreeView *self)
{
  const CsRow row = cs_page_state_get_row (self->state);
  const CsRow parent = cs_view_get_parent (cs_page_state_get_view (self->state), row);
  const CsRowItem *selected;

  self->is_relisting = TRUE;
  cs_row_model_keep (self->rows, row);
  self->is_relisting = FALSE;

  selected = gtk_single_selection_get_selected_item (self->selection);
  if (selected != NULL && (cs_row_item_get_row (selected) & ~CS_FOLD_BIT) == row)
    return;

  if (row != cs_page_state_get_zoom (self->state))
    cs_row_model_expand (self->rows, parent);
  gtk_single_selection_set_selected (self->selection, cs_row_model_find (self->rows, row));
  if (has_focus_in_table (self))
    gtk_widget_grab_focus (GTK_WIDGET (self));
  else
    cs_tree_view_reveal_selected_row (self);
}

/* While a fold is selected, the other panes show the row that it lies in. */
static void
item_selected_cb (CsTreeView *self)
{
  const CsRowItem *selected = gtk_single_selection_get_selected_item (self->selection);

  if (selected != NULL && !self->is_relisting)
    cs_page_state_select_row (self->state, cs_row_item_get_row (selected) & ~CS_FOLD_BIT);
}

static void
order_changed_cb (CsTreeView *self)
{
  const gboolean had_focus = has_focus_in_table (self);

  cs_tree_scroller_hold (self->scroller, cs_page_state_get_row (self->state));
  cs_row_model_sort (self->rows, cs_page_state_get_order (self->state));
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static CsRow
get_last_row (const GArray *path)
{
  return g_array_index (path, CsRow, path->len - 1);
}

/* NULL if the profile has no metric. */
static GArray *
find_hot_path (const CsTreeView *self, CsRow start)
{
  const CsView *view = cs_page_state_get_view (self->state);
  const CsViewKind kind = cs_page_state_get_kind (self->state);
  CsMetric *metric = cs_page_state_get_metric (self->state);

  if (metric == NULL)
    return NULL;

  if (cs_page_state_get_comparison (self->state) != NULL
      && !cs_metric_get_info (metric)->is_additive)
    metric = cs_page_state_get_leading_metric (self->state, kind);
  metric = cs_find_hot_path_metric (cs_view_get_experiment (view), metric, kind);
  return cs_view_find_hot_path (view, start, metric, CS_HOT_PATH_THRESHOLD);
}

static void
show_hot_path (CsTreeView *self, const GArray *path)
{
  cs_row_model_set_hot_path (self->rows, path);
  cs_row_model_expand (self->rows, get_last_row (path));
}

/* A path holds for one time, choice of threads and set of filters. Only top-down opens on one. */
static void
renew_hot_path (CsTreeView *self)
{
  g_autoptr (GArray) path = cs_page_state_get_kind (self->state) == CS_VIEW_TOP_DOWN
                              ? find_hot_path (self, cs_page_state_get_zoom (self->state))
                              : NULL;

  cs_row_model_close_hot_path (self->rows, cs_page_state_get_row (self->state));
  if (path != NULL)
    show_hot_path (self, path);
}

static void
list_rows (CsTreeView *self)
{
  CsView *view = cs_page_state_get_view (self->state);
  const CsView *forerunner = cs_row_model_get_forerunner (self->rows, view);
  const gboolean is_path_stale =
    forerunner != NULL && !cs_view_has_same_narrowing (view, forerunner);

  self->is_relisting = TRUE;
  cs_row_model_show (self->rows, view, cs_page_state_get_zoom (self->state),
                     cs_page_state_get_row (self->state), cs_page_state_get_order (self->state));
  if (is_path_stale)
    renew_hot_path (self);
  self->is_relisting = FALSE;
}

static void
relist (CsTreeView *self)
{
  const CsRow row = cs_page_state_get_row (self->state);
  const gboolean had_focus = has_focus_in_table (self);

  if (cs_view_has_same_rows (cs_page_state_get_view (self->state),
                             cs_row_model_get_view (self->rows)))
    cs_tree_scroller_hold (self->scroller, row);
  else
    cs_tree_scroller_center (self->scroller, row);

  list_rows (self);
  show_selection (self);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  cs_tree_view_prepare_rows (self);
}

/* The user may have scrolled away from the selection meanwhile, and must not be pulled back. */
void
cs_tree_view_refresh (CsTreeView *self)
{
  if (cs_tree_scroller_is_in_sight (self->scroller, cs_page_state_get_row (self->state)))
    relist (self);
  else
    list_rows (self);
}

static void
zoom_changed_cb (CsTreeView *self)
{
  if (cs_page_state_get_zoom (self->state) == cs_row_model_get_row (self->rows, 0))
    return;

  cs_tree_scroller_center (self->scroller, cs_page_state_get_row (self->state));
  relist (self);
}

static void
view_changed_cb (CsTreeView *self)
{
  cs_job_cancel (self->prepare_job);
  cs_tree_columns_remove_old (self->columns);
  relist (self);
  cs_tree_columns_add_new (self->columns);
}

static void
revealed_cb (CsTreeView *self)
{
  cs_tree_scroller_center (self->scroller, cs_page_state_get_row (self->state));
}

static gboolean
holds_selection (const CsTreeView *self, CsRow ancestor)
{
  const CsView *view = cs_page_state_get_view (self->state);
  CsRow row = cs_page_state_get_row (self->state);

  while (row != CS_NO_ROW && row != ancestor)
    row = cs_view_get_parent (view, row);
  return row == ancestor;
}

/* The row that takes its place is selected. */
static void
unfold (CsTreeView *self, CsRow fold)
{
  const guint position = cs_row_model_find (self->rows, fold);

  cs_row_model_unfold (self->rows, fold);
  cs_page_state_select_row (self->state,
                            cs_row_model_get_row (self->rows, position) & ~CS_FOLD_BIT);
}

void
cs_tree_view_toggle (CsTreeView *self, CsRow row)
{
  if (cs_row_is_fold (row))
    {
      unfold (self, row);
      return;
    }

  cs_tree_scroller_hold (self->scroller, row);
  if (!cs_row_model_is_expanded (self->rows, row))
    {
      cs_row_model_expand (self->rows, row);
      return;
    }

  if (holds_selection (self, row))
    cs_page_state_select_row (self->state, row);
  cs_row_model_collapse (self->rows, row);
}

static void
row_activated_cb (CsTreeView *self, guint position)
{
  cs_tree_view_toggle (self, cs_row_model_get_row (self->rows, position));
}

/* The whole table is one stop for the Tab key, and is entered at the selected row. */
static gboolean
cs_tree_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  GtkWidget *popover = cs_tree_view_get_open_popover (self);

  if (popover != NULL)
    return gtk_widget_child_focus (popover, direction);
  if (!has_focus_in_table (self))
    return gtk_widget_grab_focus (widget);
  return direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD;
}

/* What this changes is laid out again within the same frame, so nothing jumps. */
static void
after_layout_cb (CsTreeView *self)
{
  guint first;
  guint end;

  cs_tree_columns_settle (self->columns);
  if (cs_tree_scroller_settle (self->scroller, &first, &end))
    cs_indentation_fit (self->indentation, self->rows, first, end,
                        cs_tree_columns_get_name_width (self->columns));
}

static void
cs_tree_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_tree_view_parent_class)->map (widget);

  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout",
                           G_CALLBACK (after_layout_cb), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
cs_tree_view_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), after_layout_cb,
                                        widget);

  GTK_WIDGET_CLASS (cs_tree_view_parent_class)->unmap (widget);
}

static void
cs_tree_view_dispose (GObject *object)
{
  CsTreeView *self = CS_TREE_VIEW (object);

  g_clear_object (&self->prepare_job);
  g_clear_pointer (&self->context_list, gtk_widget_unparent);
  g_clear_pointer (&self->column_menu, gtk_widget_unparent);
  g_clear_object (&self->columns);
  g_clear_pointer (&self->scroller, cs_tree_scroller_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_TREE_VIEW);
  g_clear_object (&self->selection);
  g_clear_object (&self->indentation);
  g_clear_object (&self->rows);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (cs_tree_view_parent_class)->dispose (object);
}

static void
cs_tree_view_class_init (CsTreeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_tree_view_dispose;
  widget_class->focus = cs_tree_view_focus;
  widget_class->grab_focus = cs_tree_view_grab_focus;
  widget_class->map = cs_tree_view_map;
  widget_class->unmap = cs_tree_view_unmap;

  cs_tree_view_install_actions (widget_class);
  gtk_widget_class_set_css_name (widget_class, "calltree");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-tree-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, scrolled_window);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, table);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, menu);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, parts_popover);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
cs_tree_view_init (CsTreeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->indentation = cs_indentation_new ();
  self->prepare_job = cs_job_new (&cs_tree_view_prepare_funcs, self);
}

GtkWidget *
cs_tree_view_new (CsPageState *state, const GArray *hot_path)
{
  CsTreeView *self = g_object_new (CS_TYPE_TREE_VIEW, NULL);

  self->state = g_object_ref (state);
  self->rows = cs_row_model_new (cs_page_state_get_view (state), cs_page_state_get_order (state));
  cs_row_model_set_comparison (self->rows, cs_page_state_get_comparison (state));
  self->selection =
    g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "model", self->rows, NULL);
  self->columns = cs_tree_columns_new (self->table, state, self->rows, self->indentation);
  self->scroller = cs_tree_scroller_new (self->table, self->rows);
  cs_tree_view_add_popovers (self);

  show_hot_path (self, hot_path);
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (self->selection));
  show_selection (self);
  cs_tree_scroller_center (self->scroller, cs_page_state_get_row (state));

  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (item_selected_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rows, "marks-changed", G_CALLBACK (cs_tree_view_prepare_rows),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "selection-changed", G_CALLBACK (show_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "order-changed", G_CALLBACK (order_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "view-changed", G_CALLBACK (view_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "zoom-changed", G_CALLBACK (zoom_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "revealed", G_CALLBACK (revealed_cb), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
cs_tree_view_follow_hot_path (CsTreeView *self)
{
  g_autoptr (GArray) path = find_hot_path (self, cs_page_state_get_row (self->state));

  if (path == NULL)
    return;

  show_hot_path (self, path);
  cs_page_state_select_row (self->state, get_last_row (path));
  gtk_widget_grab_focus (GTK_WIDGET (self));
  cs_tree_scroller_center (self->scroller, get_last_row (path));
}

void
cs_tree_view_open_selected_row (CsTreeView *self)
{
  cs_row_model_expand (self->rows, cs_page_state_get_row (self->state));
  gtk_widget_grab_focus (GTK_WIDGET (self));
  revealed_cb (self);
}

void
cs_tree_view_show_small_rows (CsTreeView *self, gboolean shows_small_rows)
{
  const gboolean had_focus = has_focus_in_table (self);

  cs_tree_scroller_center (self->scroller, cs_page_state_get_row (self->state));
  cs_row_model_show_small_rows (self->rows, shows_small_rows);
  if (gtk_single_selection_get_selected_item (self->selection) == NULL)
    show_selection (self);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

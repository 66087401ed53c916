#include "app/tree/cs-tree-view.h"

#include "app/narrowing/cs-function-menu.h"
#include "app/tree/cs-column-menu.h"
#include "app/tree/cs-context-list.h"
#include "app/tree/cs-name-cell.h"
#include "app/tree/cs-parts-legend.h"
#include "app/tree/cs-table-parts.h"
#include "app/tree/cs-tree-scroller.h"
#include "app/widgets/cs-slot-list.h"

#define SWIPE_PER_COLUMN 50

struct _CsTreeView
{
  CsPane parent_instance;

  GtkWidget *scrolled_window;
  GtkColumnView *table;
  GtkBox *headings;
  GtkScrollbar *scrollbar;
  GtkSingleSelection *selection;
  CsSlotList *slots;
  GtkWidget *menu;
  GMenu *row_menu;
  GtkWidget *context_list;
  GtkWidget *parts_popover;
  CsColumnMenu *column_menu;

  CsPageState *state;
  CsIndentation *indentation;
  CsTreeColumns *columns;
  CsTreeScroller scroller;

  CsListing *listing; /* NULL until the first is there */
  CsRow selected;     /* the cursor's row, or the fold in it */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (CsTreeView, cs_tree_view, CS_TYPE_PANE)

/* Until then its rows may mean nothing to the cursor. */
static gboolean
is_current (const CsTreeView *self)
{
  return self->listing != NULL
         && self->listing->outline.view == cs_cursor_get_view (self->state->cursor);
}

static gboolean
has_focus_in_table (const CsTreeView *self)
{
  return gtk_widget_get_focus_child (self->scrolled_window) != NULL;
}

/* Gives its widget, or NULL. */
static GtkWidget *
reveal_selected_row (CsTreeView *self)
{
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (position == GTK_INVALID_LIST_POSITION)
    return NULL;
  cs_tree_scroller_reveal (&self->scroller, self->selected, position);
  return cs_tree_columns_get_row (self->columns, position);
}

/* The table itself holds the focus until it has rows. */
static gboolean
cs_tree_view_grab_focus (GtkWidget *widget)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  GtkWidget *row = reveal_selected_row (self);

  return gtk_widget_grab_focus (row != NULL ? row : GTK_WIDGET (self->table));
}

/* The rows that will be visible around it cannot wait. */
static void
select_position (CsTreeView *self, guint position)
{
  const guint n_visible = cs_tree_scroller_count_rows_per_page (&self->scroller);

  self->is_updating = TRUE;
  cs_slot_list_approach (self->slots, self->listing->entries->len, position + n_visible);
  gtk_single_selection_set_selected (self->selection, position);
  self->is_updating = FALSE;
}

static void
select_and_show (CsTreeView *self, CsRow row)
{
  const gboolean had_focus = has_focus_in_table (self);

  self->selected = row;
  select_position (self, cs_listing_find (self->listing, row));
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  else
    reveal_selected_row (self);
}

static void
row_changed_cb (CsTreeView *self)
{
  const CsRow row = cs_cursor_get_row (self->state->cursor);

  gtk_popover_popdown (GTK_POPOVER (self->parts_popover));
  cs_context_list_close (CS_CONTEXT_LIST (self->context_list));
  if (!is_current (self) || row == (self->selected & ~CS_FOLD_BIT)
      || cs_listing_find (self->listing, row) == CS_NO_POSITION)
    return;

  select_and_show (self, row);
}

/* While a fold is selected, the other panes show the row that it lies in. */
static void
position_selected_cb (CsTreeView *self)
{
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (self->is_updating || position == GTK_INVALID_LIST_POSITION || !is_current (self))
    return;

  /* Rows of a longer listing may still be on their way out. */
  if (position >= self->listing->entries->len)
    {
      select_and_show (self, self->selected);
      return;
    }

  self->selected = cs_listing_get (self->listing, position).row;
  cs_cursor_select (self->state->cursor, self->selected & ~CS_FOLD_BIT);
}

/* Returns whether the selected row is to be visible. The user may have scrolled away from it, and
 * must not be pulled back because a row was expanded or figures have arrived. */
static gboolean
plan_scrolling (CsTreeView *self, const CsOutline *before, CsRow row_before)
{
  const CsOutline *now = &self->listing->outline;
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (before == NULL || !cs_view_has_same_rows (before->view, now->view) || before->top != now->top
      || before->found != now->found || before->folds_small_rows != now->folds_small_rows
      || before->folds_chains != now->folds_chains)
    cs_tree_scroller_center (&self->scroller, self->selected);
  else if (before->view != now->view || before->order.metric != now->order.metric
           || before->order.is_ascending != now->order.is_ascending)
    cs_tree_scroller_hold (&self->scroller, self->selected,
                           self->selected == row_before ? position : CS_NO_POSITION);
  else if (self->selected != row_before)
    return TRUE;
  else if (!self->listing->is_toggled && cs_tree_scroller_is_visible (&self->scroller, position))
    cs_tree_scroller_hold (&self->scroller, self->selected, position);
  else
    return FALSE;
  return TRUE;
}

/* A fold stays selected while it is listed. */
static CsRow
choose_selected (const CsTreeView *self, const CsListing *before)
{
  const CsRow row = cs_cursor_get_row (self->state->cursor);

  return before != NULL && before->outline.view == self->listing->outline.view
             && self->selected == (row | CS_FOLD_BIT)
             && cs_listing_find (self->listing, self->selected) != CS_NO_POSITION
           ? self->selected
           : row;
}

static void
listing_changed_cb (CsTreeView *self)
{
  g_autoptr (CsListing) before = self->listing;
  const gboolean had_focus = has_focus_in_table (self);
  const CsRow row_before = self->selected;
  gboolean reveals;
  guint position;
  GtkWidget *row;

  self->listing = cs_listing_ref (cs_row_list_get_listing (self->state->rows));
  self->selected = choose_selected (self, before);
  position = cs_listing_find (self->listing, self->selected);
  reveals = plan_scrolling (self, before != NULL ? &before->outline : NULL, row_before);

  cs_tree_columns_set_listing (self->columns, self->listing);
  if (before != NULL && before->entries->len == self->listing->entries->len)
    cs_tree_scroller_aim (&self->scroller, self->listing);
  select_position (self, position);
  if (reveals)
    reveal_selected_row (self);
  cs_tree_columns_fill (self->columns);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tree.show-parts",
                                 cs_parts_legend_is_needed (self->state));

  if (had_focus && reveals)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  else if (had_focus && (row = cs_tree_columns_get_row (self->columns, position)) != NULL
           && !gtk_widget_is_focus (row))
    {
      /* The focus must follow the selected row, but GTK scrolls to wherever it goes. */
      cs_tree_scroller_stay (&self->scroller, self->listing);
      gtk_widget_grab_focus (row);
    }
}

static void
revealed_cb (CsTreeView *self)
{
  cs_tree_scroller_center (&self->scroller, cs_cursor_get_row (self->state->cursor));
}

/* The row that takes the place of a fold is selected. */
static void
toggle (CsTreeView *self, CsRow row)
{
  const guint position = is_current (self) ? cs_listing_find (self->listing, row) : CS_NO_POSITION;

  if (position == CS_NO_POSITION || !cs_listing_is_expandable (self->listing, row))
    return;

  cs_row_list_toggle (self->state->rows, row);
  if (cs_row_is_fold (row) && position < self->listing->entries->len)
    cs_cursor_select (self->state->cursor,
                      cs_listing_get (self->listing, position).row & ~CS_FOLD_BIT);
}

static void
row_activated_cb (CsTreeView *self, guint position)
{
  if (position < self->listing->entries->len)
    toggle (self, cs_listing_get (self->listing, position).row);
}

static void
point_popover (CsTreeView *self, GtkWidget *popover, const graphene_point_t *point)
{
  GtkWidget *row = reveal_selected_row (self);
  graphene_rect_t bounds;
  GdkRectangle target = { 0 };

  if (point != NULL)
    target = (GdkRectangle){ (int) point->x, (int) point->y, 1, 1 };
  else if (row != NULL && gtk_widget_compute_bounds (row, GTK_WIDGET (self), &bounds))
    target = (GdkRectangle){ gtk_widget_get_width (GTK_WIDGET (self)) / 4, (int) bounds.origin.y, 1,
                             (int) bounds.size.height };
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &target);
}

static void
pop_up (CsTreeView *self, GtkWidget *popover, const graphene_point_t *point)
{
  point_popover (self, popover, point);
  gtk_popover_popup (GTK_POPOVER (popover));
}

/* Not if it is in a row that is on its way out. */
static gboolean
is_listed (const CsTreeView *self, GtkWidget *cell)
{
  return cs_table_cell_get_listing (CS_TABLE_CELL (cell)) == self->listing;
}

static void
pressed_cb (CsTreeView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  const graphene_point_t point = GRAPHENE_POINT_INIT ((float) x, (float) y);
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  graphene_point_t in_cell;

  if (CS_IS_NAME_CELL (picked) && is_listed (self, picked)
      && gtk_widget_compute_point (GTK_WIDGET (self), picked, &point, &in_cell)
      && cs_name_cell_hits_expander (CS_NAME_CELL (picked), in_cell.x))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      toggle (self, cs_table_cell_get_entry (CS_TABLE_CELL (picked)).row);
    }
}

/* A menu that opened on the press would take the release, and the row would stay pressed. */
static void
secondary_released_cb (CsTreeView *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GtkWidget *cell = cs_table_find_cell (picked);
  const CsRow row =
    CS_IS_TABLE_CELL (cell) ? cs_table_cell_get_entry (CS_TABLE_CELL (cell)).row : CS_NO_ROW;
  CsMetric *metric;

  if (!is_current (self))
    return;

  if (cs_tree_columns_find_title (self->columns, picked, &metric))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      cs_column_menu_open (self->column_menu, self->columns, metric);
    }
  else if (row != CS_NO_ROW && !cs_row_is_fold (row) && is_listed (self, cell))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      cs_cursor_select (self->state->cursor, row);
      gtk_widget_grab_focus (GTK_WIDGET (self));
      pop_up (self, self->menu, &GRAPHENE_POINT_INIT ((float) x, (float) y));
    }
}

static void
toggle_action (GtkWidget *widget, const char *action, GVariant *row)
{
  toggle (CS_TREE_VIEW (widget), g_variant_get_uint32 (row));
}

static gboolean
is_selected_expanded (const CsTreeView *self)
{
  return cs_outline_is_expanded (&self->listing->outline, self->selected);
}

static void
go_out_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (!is_current (self) || position == GTK_INVALID_LIST_POSITION)
    return;

  if (is_selected_expanded (self))
    toggle (self, self->selected);
  else
    {
      gtk_single_selection_set_selected (self->selection,
                                         cs_listing_find_parent (self->listing, position));
      gtk_widget_grab_focus (widget);
    }
}

static void
go_in_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (position == GTK_INVALID_LIST_POSITION || cs_row_list_is_lagging (self->state->rows))
    return;

  if (is_selected_expanded (self))
    {
      gtk_single_selection_set_selected (self->selection, position + 1);
      gtk_widget_grab_focus (widget);
    }
  else
    toggle (self, self->selected);
}

static void
copy_name_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const CsCursor *cursor = CS_TREE_VIEW (widget)->state->cursor;
  const CsScope scope = cs_view_get_scope (cs_cursor_get_view (cursor), cs_cursor_get_row (cursor));
  g_autofree char *name = cs_scope_dup_name (&scope);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), name);
}

static void
move_sort_action (GtkWidget *widget, const char *action, GVariant *distance)
{
  cs_tree_columns_move_sort (CS_TREE_VIEW (widget)->columns, g_variant_get_int32 (distance));
}

static void
scroll_columns (const CsTreeView *self, double distance)
{
  GtkAdjustment *adjustment = gtk_scrollbar_get_adjustment (self->scrollbar);

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + distance);
}

static void
scroll_columns_action (GtkWidget *widget, const char *action, GVariant *distance)
{
  scroll_columns (CS_TREE_VIEW (widget), g_variant_get_int32 (distance));
}

static gboolean
scroll_cb (CsTreeView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const gboolean is_turned =
    (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller))
     & GDK_SHIFT_MASK)
    != 0;
  const double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                        ? 1
                        : SWIPE_PER_COLUMN;

  if (!is_turned && fabs (dx) <= fabs (dy))
    return GDK_EVENT_PROPAGATE;
  scroll_columns (self, (is_turned ? dx + dy : dx) / step);
  return GDK_EVENT_STOP;
}

static void
reverse_sort_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  cs_tree_columns_reverse_sort (CS_TREE_VIEW (widget)->columns);
}

static void
show_menu_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pop_up (CS_TREE_VIEW (widget), CS_TREE_VIEW (widget)->menu, NULL);
}

static void
show_column_menu_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);

  if (is_current (self))
    cs_column_menu_open (self->column_menu, self->columns,
                         cs_tree_columns_get_sorted (self->columns));
}

static void
show_parts_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsTreeView *self = CS_TREE_VIEW (widget);

  gtk_popover_set_child (GTK_POPOVER (self->parts_popover),
                         cs_parts_legend_new_for_selection (self->state));
  pop_up (self, self->parts_popover, NULL);
}

static GtkWidget *
get_open_popover (const CsTreeView *self)
{
  GtkWidget *const popovers[] = { self->menu, self->context_list, self->parts_popover };

  for (gsize i = 0; i < G_N_ELEMENTS (popovers); i++)
    if (gtk_widget_get_visible (popovers[i]))
      return popovers[i];
  return cs_column_menu_get_open_popover (self->column_menu);
}

/* The whole table is one stop for the Tab key, and is entered at the selected row. */
static gboolean
cs_tree_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  CsTreeView *self = CS_TREE_VIEW (widget);
  GtkWidget *popover = get_open_popover (self);

  if (popover != NULL)
    return gtk_widget_child_focus (popover, direction);
  if (!has_focus_in_table (self))
    return gtk_widget_grab_focus (widget);
  return direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD;
}

/* It keeps its room. */
static void
hide_idle_scrollbar (GtkScrolledWindow *window)
{
  GtkAdjustment *rows = gtk_scrolled_window_get_vadjustment (window);

  gtk_widget_set_opacity (gtk_scrolled_window_get_vscrollbar (window),
                          gtk_adjustment_get_upper (rows) > gtk_adjustment_get_page_size (rows));
}

/* What this changes is laid out again within the same frame, so nothing jumps. */
static void
after_layout_cb (CsTreeView *self)
{
  guint first;
  guint end;

  if (self->listing == NULL)
    return;

  /* A listing that came during this frame must not have old rows painted below it. */
  if (g_list_model_get_n_items (G_LIST_MODEL (self->slots)) > self->listing->entries->len)
    cs_slot_list_set_length (self->slots, self->listing->entries->len);
  if (cs_row_list_is_lagging (self->state->rows))
    return;

  cs_tree_columns_after_layout (self->columns);
  if (cs_tree_scroller_after_layout (&self->scroller, self->listing, &first, &end))
    cs_indentation_fit (self->indentation, self->listing, first, end,
                        gtk_widget_get_width (cs_tree_columns_get_title (self->columns, NULL)));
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
cs_tree_view_bind (CsPane *pane, GObject *state)
{
  CsTreeView *self = CS_TREE_VIEW (pane);

  self->state = CS_PAGE_STATE (state);
  self->columns = cs_tree_columns_new (self->table, self->headings, self->scrollbar, self->state,
                                       self->indentation);

  cs_follow (self->state->rows, "notify::listing", listing_changed_cb, self);
  cs_follow (self->state->cursor, "notify::row", row_changed_cb, self);
  cs_follow (self->state->cursor, "revealed", revealed_cb, self);
  if (cs_row_list_get_listing (self->state->rows) != NULL)
    listing_changed_cb (self);
}

static void
cs_tree_view_dispose (GObject *object)
{
  CsTreeView *self = CS_TREE_VIEW (object);

  self->is_updating = TRUE;
  g_clear_object (&self->columns);
  g_clear_object (&self->indentation);
  g_clear_pointer (&self->listing, cs_listing_unref);

  G_OBJECT_CLASS (cs_tree_view_parent_class)->dispose (object);
}

static void
cs_tree_view_class_init (CsTreeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_tree_view_dispose;
  CS_PANE_CLASS (klass)->bind = cs_tree_view_bind;
  widget_class->focus = cs_tree_view_focus;
  widget_class->grab_focus = cs_tree_view_grab_focus;
  widget_class->map = cs_tree_view_map;
  widget_class->unmap = cs_tree_view_unmap;

  gtk_widget_class_install_action (widget_class, "tree.toggle", "u", toggle_action);
  gtk_widget_class_install_action (widget_class, "tree.go-out", NULL, go_out_action);
  gtk_widget_class_install_action (widget_class, "tree.go-in", NULL, go_in_action);
  gtk_widget_class_install_action (widget_class, "tree.copy-name", NULL, copy_name_action);
  gtk_widget_class_install_action (widget_class, "tree.move-sort", "i", move_sort_action);
  gtk_widget_class_install_action (widget_class, "tree.scroll-columns", "i", scroll_columns_action);
  gtk_widget_class_install_action (widget_class, "tree.reverse-sort", NULL, reverse_sort_action);
  gtk_widget_class_install_action (widget_class, "tree.show-menu", NULL, show_menu_action);
  gtk_widget_class_install_action (widget_class, "tree.show-column-menu", NULL,
                                   show_column_menu_action);
  gtk_widget_class_install_action (widget_class, "tree.show-parts", NULL, show_parts_action);

  gtk_widget_class_set_css_name (widget_class, "calltree");
  cs_class_set_template (klass, "tree/cs-tree-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, scrolled_window);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, table);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, headings);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, selection);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, slots);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, menu);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, row_menu);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, context_list);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, parts_popover);
  gtk_widget_class_bind_template_child (widget_class, CsTreeView, column_menu);
  gtk_widget_class_bind_template_callback (widget_class, position_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, scroll_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, secondary_released_cb);
}

static void
cs_tree_view_init (CsTreeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_follow (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scrolled_window)),
             "changed", hide_idle_scrollbar, self->scrolled_window);

  g_menu_prepend_section (self->row_menu, NULL, cs_function_menu_get_model ());
  self->indentation = cs_indentation_new ();
  self->scroller.table = self->table;
  cs_name_cell_preload_icons (GTK_WIDGET (self));
}

void
cs_tree_view_list_contexts (CsTreeView *self)
{
  point_popover (self, self->context_list, NULL);
  cs_context_list_open (CS_CONTEXT_LIST (self->context_list), self->state);
}

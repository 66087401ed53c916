#include <glib/gi18n.h>

#include "app/inspector/cs-sheet-row.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-job-spinner.h"
#include "app/widgets/cs-pane.h"
#include "app/widgets/cs-slot-list.h"
#include "model/cs-error.h"
#include "report/cs-metric-words.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

/* Until the list has a size. */
#define USUAL_PAGE 32

/* Lists every metric of the selected row, and makes columns of them. */
G_DECLARE_FINAL_TYPE (CsInspector, cs_inspector, CS, INSPECTOR, CsPane)

struct _CsInspector
{
  CsPane parent_instance;

  GtkLabel *name_label;
  CsJobSpinner *spinner;
  GtkSearchEntry *search_entry;
  GtkStack *stack;
  GtkLabel *message_label;
  CsSheetRow *titles;
  GtkListView *list;
  GtkAdjustment *adjustment;
  CsSlotList *slots;

  CsPageState *state;
  CsJob *sheet_job;
  CsJob *spread_job;

  CsMetricSheet *sheet;
  GArray *spreads;   /* by item, or NULL until they are read */
  GArray *positions; /* of the items that are listed */
  guint cells; /* those that any row of these metrics has needed, so that none comes and goes */

  GHashTable *items; /* the GtkListItem that are bound, each with whether it is up to date */
};

typedef struct
{
  CsViewSource *source;
  CsView *view;
  CsRow row;
  GPtrArray *formulas;
  CsMetricSheet *previous;
} Request;

G_DEFINE_FINAL_TYPE (CsInspector, cs_inspector, CS_TYPE_PANE)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->source);
  g_object_unref (request->view);
  g_ptr_array_unref (request->formulas);
  g_clear_pointer (&request->previous, cs_metric_sheet_unref);
  g_free (request);
}

static gpointer
sheet_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_metric_sheet_new (request->view, request->row,
                              cs_view_source_get_families (request->source), request->formulas,
                              request->previous, progress, error);
}

static gpointer
spread_worker (gconstpointer sheet, CsProgress *progress, GError **error)
{
  return cs_metric_sheet_read_spreads (sheet, progress, error);
}

/* NULL beyond the end, where the list may still have rows. */
static const CsSheetItem *
get_item (const CsInspector *self, guint position)
{
  return self->sheet != NULL && position < self->positions->len ? cs_metric_sheet_get_item (
           self->sheet, g_array_index (self->positions, guint, position))
                                                                : NULL;
}

static const CsSpread *
get_spread (const CsInspector *self, guint position)
{
  return self->spreads != NULL ? &g_array_index (self->spreads, CsSpread,
                                                 g_array_index (self->positions, guint, position))
                               : NULL;
}

static gboolean
is_column (const CsInspector *self, const CsSheetItem *sheet_item, CsCost cost)
{
  return sheet_item->metrics[cost] != NULL
         && cs_column_set_is_requested (self->state->columns, sheet_item->metrics[cost]);
}

/* Gives whether it has an item. */
static gboolean
fill_item (const CsInspector *self, GtkListItem *item)
{
  const guint position = gtk_list_item_get_position (item);
  const CsSheetItem *sheet_item = get_item (self, position);

  if (sheet_item == NULL)
    return FALSE;

  cs_sheet_row_show (CS_SHEET_ROW (gtk_list_item_get_child (item)), self->cells, sheet_item,
                     get_spread (self, position),
                     (gboolean[]){ is_column (self, sheet_item, CS_COST_INCLUSIVE),
                                   is_column (self, sheet_item, CS_COST_EXCLUSIVE) });
  gtk_list_item_set_activatable (item, sheet_item->keywords != NULL);
  return TRUE;
}

/* The titles are as high as any row. */
static void
find_visible_rows (const CsInspector *self, guint *first, guint *end)
{
  const double top = gtk_adjustment_get_value (self->adjustment);
  const double page_size = gtk_adjustment_get_page_size (self->adjustment);
  const int height = gtk_widget_get_height (GTK_WIDGET (self->titles));

  *first = height > 0 ? (guint) MAX (top / height - 1, 0) : 0;
  *end = height > 0 && page_size > 0 ? (guint) ((top + page_size) / height) + 2 : USUAL_PAGE;
}

/* GTK keeps widgets for 200 rows, and would draw them all. */
static void
fill_visible_rows (CsInspector *self)
{
  GHashTableIter iter;
  gpointer item;
  gpointer is_fresh;
  guint first;
  guint end;

  find_visible_rows (self, &first, &end);
  g_hash_table_iter_init (&iter, self->items);
  while (g_hash_table_iter_next (&iter, &item, &is_fresh))
    if (is_fresh == NULL && gtk_list_item_get_position (item) >= first
        && gtk_list_item_get_position (item) < end && fill_item (self, item))
      g_hash_table_iter_replace (&iter, item);
}

static void
refill (CsInspector *self)
{
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->items);
  while (g_hash_table_iter_next (&iter, NULL, NULL))
    g_hash_table_iter_replace (&iter, NULL);
  cs_sheet_row_show_titles (self->titles, self->cells);
  fill_visible_rows (self);
}

static void
show_message (CsInspector *self, const char *message)
{
  cs_label_show (self->message_label, message);
  gtk_stack_set_visible_child_name (self->stack, message != NULL ? "message" : "sheet");
}

static const char *
get_search_text (const CsInspector *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search_entry));
}

static void
list_items (CsInspector *self)
{
  guint first;
  guint end;

  if (self->sheet == NULL)
    return;

  g_clear_pointer (&self->positions, g_array_unref);
  self->positions = cs_metric_sheet_search (self->sheet, get_search_text (self));
  find_visible_rows (self, &first, &end);
  cs_slot_list_grow (self->slots, self->positions->len, end);
  refill (self);

  if (self->sheet->items->len == 0)
    show_message (self, _ ("This profile has no metrics."));
  else
    show_message (self, self->positions->len == 0 ? _ ("No metric matches.") : NULL);
}

static guint
find_cells (const CsMetricSheet *sheet)
{
  guint cells = 0;

  for (guint i = 0; i < sheet->items->len; i++)
    {
      const CsSheetItem *sheet_item = cs_metric_sheet_get_item (sheet, i);

      cells |= (guint) !isnan (sheet_item->fraction) << CS_SHEET_BREAKDOWN
               | (guint) (sheet_item->metrics[CS_COST_INCLUSIVE] != NULL) << CS_SHEET_TOTAL
               | (guint) (sheet_item->metrics[CS_COST_EXCLUSIVE] != NULL) << CS_SHEET_SELF
               | (guint) !isnan (sheet_item->share) << CS_SHEET_SHARE;
    }
  return cells;
}

static void
show_name (CsInspector *self, const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);
  g_autofree char *name = cs_scope_dup_short_name (&scope);

  cs_label_show (self->name_label, name);
  cs_widget_set_tooltip (self->name_label, gtk_label_get_text (self->name_label));
}

static void
forget_sheet (CsInspector *self)
{
  cs_job_cancel (self->spread_job);
  g_clear_pointer (&self->sheet, cs_metric_sheet_unref);
  g_clear_pointer (&self->spreads, g_array_unref);
}

/* The name changes with the numbers, so that it is never above those of another row. */
static void
sheet_read_cb (gpointer owner, gpointer result, const GError *error)
{
  CsInspector *self = owner;
  CsMetricSheet *sheet = result;
  g_autofree char *failure = error != NULL ? cs_error_dup_sentence (error) : NULL;

  if (sheet == NULL || self->sheet == NULL
      || !cs_view_has_same_narrowing (sheet->view, self->sheet->view))
    self->cells = 0;
  forget_sheet (self);
  self->sheet = sheet;
  if (sheet == NULL)
    {
      show_name (self, cs_cursor_get_view (self->state->cursor),
                 cs_cursor_get_row (self->state->cursor));
      show_message (self, failure);
      return;
    }

  self->cells |= find_cells (sheet);
  show_name (self, sheet->view, sheet->row);
  list_items (self);
  if (cs_view_source_has (cs_cursor_get_source (self->state->cursor), CS_FEATURE_THREADS)
      && cs_experiment_get_thread_sources (cs_view_get_experiment (sheet->view))->len > 0)
    cs_job_start (self->spread_job, cs_metric_sheet_ref (sheet));
}

static void
spreads_read_cb (gpointer owner, gpointer spreads, const GError *error)
{
  CsInspector *self = owner;

  if (spreads == NULL)
    {
      cs_view_loader_report_failure (self->state->loader, error->message);
      return;
    }

  self->spreads = spreads;
  for (guint i = 0; i < self->spreads->len; i++)
    if (g_array_index (self->spreads, CsSpread, i).count > 1)
      self->cells |= 1U << CS_SHEET_IMBALANCE;
  refill (self);
}

static gpointer
ref_cb (gconstpointer object, gpointer user_data)
{
  return g_object_ref ((gpointer) object);
}

static void
update (CsInspector *self)
{
  const CsCursor *cursor = self->state->cursor;
  Request *request;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  request = g_new (Request, 1);
  *request = (Request){
    g_object_ref (cs_cursor_get_source (cursor)),
    g_object_ref (cs_cursor_get_view (cursor)),
    cs_cursor_get_row (cursor),
    g_ptr_array_copy ((GPtrArray *) cs_column_set_get_formulas (self->state->columns), ref_cb,
                      NULL),
    self->sheet != NULL ? cs_metric_sheet_ref (self->sheet) : NULL,
  };
  cs_job_cancel (self->spread_job);
  cs_job_start (self->sheet_job, request);
}

/* The items of a source or a time that is gone could make columns that it has not. */
static gboolean
is_current (const CsInspector *self)
{
  return self->sheet != NULL
         && cs_experiment_get_original (cs_view_get_experiment (self->sheet->view))
              == cs_experiment_get_original (
                cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)));
}

/* Without @is_self_only it adds the main metric, or removes both. */
static void
toggle_column (CsInspector *self, guint position, gboolean is_self_only)
{
  const CsSheetItem *sheet_item = is_current (self) ? get_item (self, position) : NULL;
  CsCost cost;
  gboolean has_other;

  if (sheet_item == NULL)
    return;

  cost = is_self_only && sheet_item->metrics[CS_COST_EXCLUSIVE] != NULL
           ? CS_COST_EXCLUSIVE
           : cs_sheet_item_get_main_cost (sheet_item);
  has_other = !is_self_only && is_column (self, sheet_item, !cost);
  if (has_other)
    cs_column_set_request (self->state->columns, sheet_item->metrics[!cost], FALSE);
  if (sheet_item->metrics[cost] != NULL)
    cs_column_set_request (self->state->columns, sheet_item->metrics[cost],
                           !has_other && !is_column (self, sheet_item, cost));
}

static void
activated_cb (CsInspector *self, guint position)
{
  toggle_column (self, position, FALSE);
}

/* That of a CsSheetRow, or of the list's own widget around one. */
static guint
find_position (const CsInspector *self, const GtkWidget *widget)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->items);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_child (item) == widget
        || gtk_widget_get_parent (gtk_list_item_get_child (item)) == widget)
      return gtk_list_item_get_position (item);
  return GTK_INVALID_LIST_POSITION;
}

static void
toggle_self_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsInspector *self = CS_INSPECTOR (widget);

  toggle_column (self, find_position (self, gtk_widget_get_focus_child (GTK_WIDGET (self->list))),
                 TRUE);
}

static void
row_clicked_cb (CsInspector *self, int n_presses, double x, double y, GtkGesture *click)
{
  GtkWidget *row = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (click));

  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  toggle_column (self, find_position (self, row),
                 cs_sheet_row_find_cell (CS_SHEET_ROW (row), x) == CS_SHEET_SELF);
}

static void
append_spread (GString *text, const CsInspector *self, CsMetric *metric, const CsSpread *spread)
{
  static const char *const counts[] = {
    [CS_GROUPING_THREAD] = N_ ("By thread"),
    [CS_GROUPING_RANK] = N_ ("By rank"),
    [CS_GROUPING_NODE] = N_ ("By node"),
  };
  const CsUnit unit = cs_metric_get_info (metric)->unit;
  g_autofree char *min = cs_format_value (spread->min, unit);
  g_autofree char *mean = cs_format_value (spread->mean, unit);
  g_autofree char *max = cs_format_value (spread->max, unit);

  g_string_append (text, "\n");
  /* Translators: the first %s is such as "By rank". */
  g_string_append_printf (text, _ ("%s: min %s, mean %s, max %s"),
                          _ (counts[cs_view_get_query (self->sheet->view)->spread.grouping]), min,
                          mean, max);
}

static gboolean
query_tooltip_cb (CsInspector *self,
                  int x,
                  int y,
                  gboolean is_keyboard,
                  GtkTooltip *tooltip,
                  CsSheetRow *row)
{
  const guint position = find_position (self, GTK_WIDGET (row));
  const CsSheetItem *sheet_item = get_item (self, position);
  g_autoptr (GString) text = NULL;
  g_autofree char *about = NULL;
  const CsSpread *spread;
  CsCost cost;

  if (sheet_item == NULL || sheet_item->keywords == NULL)
    return FALSE;

  cost = cs_sheet_row_find_cell (row, x) == CS_SHEET_SELF
             && sheet_item->metrics[CS_COST_EXCLUSIVE] != NULL
           ? CS_COST_EXCLUSIVE
           : cs_sheet_item_get_main_cost (sheet_item);
  about = cs_metric_dup_tooltip (sheet_item->metrics[cost]);
  text = g_string_new (about);
  spread = get_spread (self, position);
  if (spread != NULL && spread->count > 1 && cost == cs_sheet_item_get_main_cost (sheet_item))
    append_spread (text, self, sheet_item->metrics[cost], spread);
  g_string_append_printf (text, "\n\n%s", _ ("Click to add or remove its column"));
  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

/* A click leaves the keyboard in the table, so that the user can go on through its rows. */
static void
setup_row_cb (CsInspector *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (CS_TYPE_SHEET_ROW, "has-tooltip", TRUE, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  cs_follow (click, "pressed", row_clicked_cb, self);
  cs_follow (row, "query-tooltip", query_tooltip_cb, self);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
bind_row_cb (CsInspector *self, GtkListItem *item)
{
  g_hash_table_insert (self->items, item, NULL);
  fill_visible_rows (self);
}

static void
unbind_row_cb (CsInspector *self, GtkListItem *item)
{
  g_hash_table_remove (self->items, item);
}

static void
search_changed_cb (CsInspector *self)
{
  gtk_adjustment_set_value (self->adjustment, 0);
  list_items (self);
}

static void
search_activated_cb (CsInspector *self)
{
  for (guint i = 0; *get_search_text (self) != '\0' && get_item (self, i) != NULL; i++)
    if (cs_sheet_item_matches (get_item (self, i), get_search_text (self)))
      {
        toggle_column (self, i, FALSE);
        return;
      }
}

static void
search_stopped_cb (CsInspector *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
}

static void
cs_inspector_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_inspector_parent_class)->map (widget);

  update (CS_INSPECTOR (widget));
}

/* The sheet keeps the columns of every metric. */
static void
cs_inspector_unmap (GtkWidget *widget)
{
  CsInspector *self = CS_INSPECTOR (widget);

  if (self->sheet_job != NULL)
    {
      cs_job_cancel (self->sheet_job);
      forget_sheet (self);
      cs_label_show (self->name_label, "");
      show_message (self, "");
    }

  GTK_WIDGET_CLASS (cs_inspector_parent_class)->unmap (widget);
}

static void
cs_inspector_bind (CsPane *pane, GObject *state)
{
  CsInspector *self = CS_INSPECTOR (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->cursor, "notify::row", update, self);
  cs_follow (self->state->loader, "notify::query", refill, self);
  update (self);
}

static void
cs_inspector_dispose (GObject *object)
{
  CsInspector *self = CS_INSPECTOR (object);

  g_clear_object (&self->sheet_job);
  g_clear_object (&self->spread_job);
  g_clear_pointer (&self->sheet, cs_metric_sheet_unref);

  G_OBJECT_CLASS (cs_inspector_parent_class)->dispose (object);
}

static void
cs_inspector_finalize (GObject *object)
{
  CsInspector *self = CS_INSPECTOR (object);

  g_clear_pointer (&self->spreads, g_array_unref);
  g_clear_pointer (&self->positions, g_array_unref);
  g_hash_table_unref (self->items);

  G_OBJECT_CLASS (cs_inspector_parent_class)->finalize (object);
}

static void
cs_inspector_class_init (CsInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_inspector_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_inspector_dispose;
  G_OBJECT_CLASS (klass)->finalize = cs_inspector_finalize;
  widget_class->map = cs_inspector_map;
  widget_class->unmap = cs_inspector_unmap;

  gtk_widget_class_set_css_name (widget_class, "inspector");
  gtk_widget_class_install_action (widget_class, "inspector.toggle-self", NULL, toggle_self_cb);
  cs_class_set_template (klass, "inspector/cs-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, CsInspector, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, search_entry);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, message_label);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, titles);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, list);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, adjustment);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, slots);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, fill_visible_rows);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped_cb);
}

static void
cs_inspector_init (CsInspector *self)
{
  static const CsJobFuncs sheet_funcs = { sheet_worker, sheet_read_cb, free_request,
                                          (GDestroyNotify) cs_metric_sheet_unref };
  static const CsJobFuncs spread_funcs = { spread_worker, spreads_read_cb,
                                           (GDestroyNotify) cs_metric_sheet_unref,
                                           (GDestroyNotify) g_array_unref };

  self->items = g_hash_table_new (NULL, NULL);
  self->sheet_job = cs_job_new (&sheet_funcs, self);
  self->spread_job = cs_job_new (&spread_funcs, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_job_spinner_add (self->spinner, self->sheet_job);
  cs_job_spinner_add (self->spinner, self->spread_job);
  gtk_search_entry_set_key_capture_widget (self->search_entry, GTK_WIDGET (self->stack));
}

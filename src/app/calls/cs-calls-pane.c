#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-function.h"
#include "analysis/views/cs-view-filters.h"
#include "app/calls/cs-call-list.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

/* In less, the lists lie one above the other, so that names keep some room. */
#define WIDTH_FOR_TWO_LISTS 520

typedef struct
{
  CsView *view;
  CsScope scope; /* of the function, the entry or the root */
  CsRow anchor;
  GPtrArray *metrics;
} Request;

/* The callers and the callees of the selected row's function. */
G_DECLARE_FINAL_TYPE (CsCallsPane, cs_calls_pane, CS, CALLS_PANE, CsPane)

struct _CsCallsPane
{
  CsPane parent_instance;

  GtkStack *stack;
  GtkLabel *message_label;
  GtkLabel *name_label;
  GtkLabel *total_label;
  GtkWidget *lists;
  CsCallList *callers;
  CsCallList *callees;

  CsPageState *state;
  CsJob *job;
  CsCalls *calls;

  /* What was last asked for. The view keeps the scope's strings. */
  CsView *view;
  CsScope scope;
  CsMetric *metric;
};

G_DEFINE_FINAL_TYPE (CsCallsPane, cs_calls_pane, CS_TYPE_PANE)

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  g_ptr_array_unref (request->metrics);
  g_free (request);
}

static gpointer
calls_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsExperiment *experiment = cs_view_get_experiment (request->view);
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autoptr (CsContextSet) function = cs_tree_find_function (tree, &request->scope);
  CsRow anchor = request->anchor;

  while (anchor != CS_NO_ROW && !cs_context_set_contains (function, anchor))
    anchor = tree->parent[anchor];
  return cs_calls_new (experiment, function, anchor, request->metrics, progress, error);
}

static void
show_message (CsCallsPane *self, const char *message)
{
  cs_job_cancel (self->job);
  gtk_label_set_text (self->message_label, message);
  gtk_stack_set_visible_child_name (self->stack, "message");
}

static char *
dup_total (const CsCallsPane *self, const CsCallFormat *format)
{
  const double *totals = format->calls->totals;
  const double value = totals[CS_CALL_VALUE];
  g_autofree char *title = cs_page_state_dup_title (self->state, self->metric);
  g_autofree char *text = format->is_compared ? cs_format_compared_call (totals, format->unit)
                                              : cs_format_value (value, format->unit);
  g_autofree char *share = format->is_compared
                             ? cs_format_change (value, format->unit)
                             : cs_format_share (value / format->calls->run_totals[CS_CALL_VALUE]);

  if (format->is_compared)
    return g_strjoin (" · ", text, share, NULL);
  if (isnan (value) || value == 0)
    /* Translators: %s is a metric. */
    return g_strdup_printf (_ ("No %s"), title);
  /* Translators: a value, a percentage and a metric. */
  return g_strdup_printf (_ ("%s · %s of %s"), text, share, title);
}

/* Changes may cancel out, so they are drawn against the largest. */
static double
find_largest_change (const CsCalls *calls)
{
  double largest = 0;

  for (guint i = 0; i < calls->calls->len; i++)
    largest = fmax (largest, fabs (g_array_index (calls->calls, CsCall, i).values[CS_CALL_VALUE]));
  return largest;
}

static CsCallList *
find_focused_list (const CsCallsPane *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->callers)) != NULL)
    return self->callers;
  return gtk_widget_get_focus_child (GTK_WIDGET (self->callees)) != NULL ? self->callees : NULL;
}

static void
show_calls (CsCallsPane *self)
{
  const CsCalls *calls = self->calls;
  const gboolean is_compared = cs_page_state_get_comparison (self->state) != NULL;
  const CsCallFormat format = {
    calls,
    cs_metric_get_info (self->metric)->unit,
    is_compared,
    is_compared ? find_largest_change (calls) : calls->totals[CS_CALL_VALUE],
  };
  CsCallList *focused = find_focused_list (self);
  g_autofree char *name = cs_scope_dup_short_name (&self->scope);
  g_autofree char *total = dup_total (self, &format);

  gtk_label_set_text (self->name_label, name);
  gtk_label_set_text (self->total_label, total);
  cs_call_list_show (self->callers, &format, 0, calls->n_callers);
  cs_call_list_show (self->callees, &format, calls->n_callers, calls->calls->len);
  gtk_stack_set_visible_child_name (self->stack, "calls");

  /* So Enter goes on along the costliest path. */
  if (focused != NULL && !gtk_widget_grab_focus (GTK_WIDGET (focused)))
    gtk_widget_grab_focus (GTK_WIDGET (focused == self->callers ? self->callees : self->callers));
}

static void
calls_found_cb (gpointer owner, gpointer calls, const GError *error)
{
  CsCallsPane *self = owner;
  g_autofree char *message = calls == NULL ? cs_error_dup_sentence (error) : NULL;
  CsCalls *before = self->calls;

  if (calls == NULL)
    {
      show_message (self, message);
      return;
    }

  self->calls = calls;
  show_calls (self);
  g_clear_pointer (&before, cs_calls_free);
}

/* Empty if there is nothing to share out. */
static GPtrArray *
list_metrics (const CsCallsPane *self)
{
  static const CsCompared compared[CS_N_CALL_METRICS] = {
    [CS_CALL_VALUE] = CS_COMPARED_DIFF,
    [CS_CALL_PERCENT] = CS_COMPARED_PERCENT,
    [CS_CALL_REF] = CS_COMPARED_REF,
    [CS_CALL_DEV] = CS_COMPARED_DEV,
  };
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);
  CsMetric *sorted = cs_cursor_get_metric (self->state->cursor);
  CsMetric *metric =
    sorted != NULL ? cs_find_share_metric (cs_view_get_experiment (self->view), sorted) : NULL;
  GPtrArray *metrics = g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize i = 0; comparison != NULL && i < G_N_ELEMENTS (compared); i++)
    g_ptr_array_add (metrics, g_object_ref (cs_comparison_get_metric (comparison, compared[i],
                                                                      CS_COST_INCLUSIVE)));
  if (comparison == NULL && metric != NULL)
    g_ptr_array_add (metrics, g_object_ref (metric));
  return metrics;
}

static void
update (CsCallsPane *self)
{
  const CsRow row = cs_cursor_get_row (self->state->cursor);
  g_autoptr (GPtrArray) metrics = NULL;
  g_autoptr (GError) error = NULL;
  Request *request;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      cs_job_cancel (self->job);
      return;
    }

  g_set_object (&self->view, cs_cursor_get_view (self->state->cursor));
  metrics = list_metrics (self);
  if (!cs_calls_are_possible (cs_view_get_experiment (self->view), &error))
    show_message (self, error->message);
  else if (metrics->len == 0)
    show_message (self, _ ("This profile has no metric that can be added up."));
  else if (!cs_view_find_function (self->view, row, &self->scope)
           && self->scope.kind != CS_KIND_ENTRY && self->scope.kind != CS_KIND_ROOT)
    show_message (self, _ ("Select a function to see who calls it, and what it calls."));
  else
    {
      request = g_new (Request, 1);
      *request = (Request){ g_object_ref (self->view), self->scope,
                            cs_view_get_kind (self->view) == CS_VIEW_TOP_DOWN ? row : CS_NO_ROW,
                            g_ptr_array_ref (metrics) };
      g_set_object (&self->metric, metrics->pdata[CS_CALL_VALUE]);
      cs_job_start (self->job, request);
    }
}

/* It stays in the present view if that has a row for the function. */
static void
activated_cb (CsCallsPane *self, const CsCall *call)
{
  CsCursor *cursor = self->state->cursor;
  const CsView *view = cs_cursor_get_view (cursor);
  CsRow row;

  if (call->relation == CS_RELATION_SELF || call->context == CS_NO_ROW
      || cs_experiment_get_tree (self->calls->experiment)
           != cs_experiment_get_tree (cs_view_get_experiment (view)))
    return;

  row = cs_view_find_context (view, call->context);
  if (cs_view_get_kind (view) == CS_VIEW_TOP_DOWN || call->context == CS_ROOT_ROW
      || cs_kind_is_frame (cs_view_get_scope (view, row).kind))
    cs_cursor_reveal (cursor, row);
  else
    cs_cursor_show_context (cursor, CS_VIEW_TOP_DOWN, call->context);
}

static gboolean
key_pressed_cb (CsCallsPane *self, guint key, guint code, GdkModifierType modifiers)
{
  const gboolean is_mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  if ((key != GDK_KEY_Left && key != GDK_KEY_Right)
      || (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (
    GTK_WIDGET ((key == GDK_KEY_Left) != is_mirrored ? self->callers : self->callees));
  return GDK_EVENT_STOP;
}

static void
measure_lists (GtkWidget *lists,
               GtkOrientation orientation,
               int for_size,
               int *minimum,
               int *natural,
               int *minimum_baseline,
               int *natural_baseline)
{
  int first;
  int second;

  gtk_widget_measure (gtk_widget_get_first_child (lists), orientation, -1, &first, NULL, NULL,
                      NULL);
  gtk_widget_measure (gtk_widget_get_last_child (lists), orientation, -1, &second, NULL, NULL,
                      NULL);
  *minimum = *natural = MAX (first, second) * (orientation == GTK_ORIENTATION_VERTICAL ? 2 : 1);
}

static void
allocate_lists (GtkWidget *lists, int width, int height, int baseline)
{
  const gboolean is_mirrored = gtk_widget_get_direction (lists) == GTK_TEXT_DIR_RTL;
  GtkAllocation callers = { 0, 0, width, height / 2 };
  GtkAllocation callees = { 0, height / 2, width, height - height / 2 };
  int least;

  gtk_widget_measure (lists, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  if (width >= MAX (WIDTH_FOR_TWO_LISTS, 2 * least))
    {
      callers = (GtkAllocation){ is_mirrored ? width - width / 2 : 0, 0, width / 2, height };
      callees = (GtkAllocation){ is_mirrored ? 0 : width / 2, 0, width - width / 2, height };
    }
  gtk_widget_size_allocate (gtk_widget_get_first_child (lists), &callers, -1);
  gtk_widget_size_allocate (gtk_widget_get_last_child (lists), &callees, -1);
}

static void
cs_calls_pane_bind (CsPane *pane, GObject *state)
{
  CsCallsPane *self = CS_CALLS_PANE (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->cursor, "notify::row", update, self);
  cs_follow (self->state->cursor, "notify::metric", update, self);
  cs_follow (cs_column_set_get_styles (self->state->columns), "changed::title", update, self);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}

static void
cs_calls_pane_dispose (GObject *object)
{
  CsCallsPane *self = CS_CALLS_PANE (object);

  g_clear_object (&self->job);

  G_OBJECT_CLASS (cs_calls_pane_parent_class)->dispose (object);

  g_clear_pointer (&self->calls, cs_calls_free);
  g_clear_object (&self->view);
  g_clear_object (&self->metric);
}

static void
cs_calls_pane_class_init (CsCallsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_calls_pane_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_calls_pane_dispose;

  gtk_widget_class_set_css_name (widget_class, "callspane");
  cs_class_set_template (klass, "calls/cs-calls-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, message_label);
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, total_label);
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, lists);
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, callers);
  gtk_widget_class_bind_template_child (widget_class, CsCallsPane, callees);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
}

static void
cs_calls_pane_init (CsCallsPane *self)
{
  static const CsJobFuncs funcs = { calls_worker, calls_found_cb, request_free,
                                    (GDestroyNotify) cs_calls_free };

  self->job = cs_job_new (&funcs, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->lists,
                                 gtk_custom_layout_new (NULL, measure_lists, allocate_lists));
  cs_call_list_set_title (self->callers, _ ("Callers"));
  cs_call_list_set_title (self->callees, _ ("Callees"));
}

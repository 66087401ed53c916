#include "app/tree/cs-context-list.h"

#include <glib/gi18n.h>

#include "analysis/views/cs-ranked-contexts.h"
#include "app/state/cs-job.h"
#include "app/widgets/cs-pane.h"
#include "app/widgets/cs-slot-list.h"
#include "report/cs-cells.h"
#include "report/cs-text.h"

#define SHORT_PATH_LENGTH 8
#define LONG_PATH_LENGTH 30
#define VALUE_CHARS 8
#define LONGEST_NAME 60

struct _CsContextList
{
  GtkPopover parent_instance;

  GtkLabel *heading;
  GtkLabel *nested_label;
  GtkWidget *list;
  CsSlotList *slots;

  CsPageState *state;
  CsJob *job;
  CsRankedContexts *contexts;
};

typedef struct
{
  CsView *view; /* it keeps the metric alive */
  CsRow row;
  const CsMetric *metric;
} Request;

G_DEFINE_FINAL_TYPE (CsContextList, cs_context_list, GTK_TYPE_POPOVER)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  g_free (request);
}

static gpointer
rank_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_ranked_contexts_new (request->view, request->row, request->metric, progress, error);
}

static void
describe (CsContextList *self)
{
  const CsMetric *metric = cs_cursor_get_metric (self->state->cursor);
  const guint count = self->contexts->rows->len;
  const guint n_nested = self->contexts->n_nested;
  g_autofree char *title = metric != NULL ? cs_page_state_dup_title (self->state, metric) : NULL;
  g_autofree char *contexts =
    g_strdup_printf (ngettext ("%'u context", "%'u contexts", count), count);
  g_autofree char *heading = g_strjoin (" · ", contexts, title, NULL);
  g_autofree char *nested = g_strdup_printf (
    ngettext ("They include %'u nested context.", "They include %'u nested contexts.", n_nested),
    n_nested);

  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->nested_label, nested);
  gtk_widget_set_visible (GTK_WIDGET (self->nested_label), n_nested > 0);
}

static void
ranked_cb (gpointer owner, gpointer contexts, const GError *error)
{
  CsContextList *self = owner;

  self->contexts = contexts;
  if (contexts == NULL)
    cs_view_loader_report_failure (self->state->loader, error->message);
  else if (gtk_widget_get_mapped (gtk_widget_get_parent (GTK_WIDGET (self))))
    {
      describe (self);
      cs_slot_list_set_length (self->slots, self->contexts->rows->len);
      gtk_popover_popup (GTK_POPOVER (self));
      gtk_widget_child_focus (self->list, GTK_DIR_TAB_FORWARD);
    }
}

static const CsJobFuncs rank_funcs = {
  .work = rank_worker,
  .done = ranked_cb,
  .free_request = free_request,
  .free_result = (GDestroyNotify) cs_ranked_contexts_free,
};

static void
setup_row_cb (CsContextList *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", VALUE_CHARS, "xalign", 1.0,
                                "css-classes", (const char *[]){ "numeric", NULL }, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                                GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
  gtk_list_item_set_child (item, box);
}

/* A context and its nearest callers, @length in all: "exp ← torch_flux ← …". */
static char *
dup_path (const CsContextList *self, CsRow context, guint length, const char *separator)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (self->contexts->view));
  GString *path = g_string_new (NULL);
  guint32 call_line = 0;

  for (guint i = 0; i < length && context != CS_ROOT_ROW; i++)
    {
      const CsScope scope = cs_tree_get_scope (tree, context);
      g_autofree char *name = cs_scope_dup_short_name (&scope);
      g_autofree char *fitted = cs_text_dup_fitted (name, LONGEST_NAME);

      g_string_append_printf (path, "%s%s", i > 0 ? separator : "", fitted);
      if (call_line != 0)
        g_string_append_printf (path, ":%u", call_line);
      call_line = scope.call_line;
      context = cs_tree_find_caller (tree, context);
    }
  if (context != CS_ROOT_ROW)
    g_string_append_printf (path, "%s…", separator);
  return g_string_free (path, FALSE);
}

static void
bind_row_cb (CsContextList *self, GtkListItem *item)
{
  const CsView *view = self->contexts->view;
  const GPtrArray *metrics = cs_view_get_metrics (view);
  const CsRow context =
    g_array_index (self->contexts->rows, CsRow, gtk_list_item_get_position (item));
  GtkWidget *box = gtk_list_item_get_child (item);
  g_autofree char *value =
    metrics->len > 0 ? cs_view_dup_cell_text (view, context, g_ptr_array_index (metrics, 0)) : NULL;
  g_autofree char *path = dup_path (self, context, SHORT_PATH_LENGTH, " ← ");
  g_autofree char *tooltip = dup_path (self, context, LONG_PATH_LENGTH, "\n");

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_first_child (box)), value);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (box)), path);
  gtk_widget_set_tooltip_text (box, tooltip);
}

static void
activated_cb (CsContextList *self, guint position)
{
  const CsRow context = g_array_index (self->contexts->rows, CsRow, position);

  gtk_popover_popdown (GTK_POPOVER (self));
  cs_cursor_show_context (self->state->cursor, CS_VIEW_TOP_DOWN, context);
}

static void
cs_context_list_dispose (GObject *object)
{
  CsContextList *self = CS_CONTEXT_LIST (object);

  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_pointer (&self->contexts, cs_ranked_contexts_free);

  G_OBJECT_CLASS (cs_context_list_parent_class)->dispose (object);
}

static void
cs_context_list_class_init (CsContextListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_context_list_dispose;

  cs_class_set_template (klass, "tree/cs-context-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CsContextList, heading);
  gtk_widget_class_bind_template_child (widget_class, CsContextList, nested_label);
  gtk_widget_class_bind_template_child (widget_class, CsContextList, list);
  gtk_widget_class_bind_template_child (widget_class, CsContextList, slots);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
cs_context_list_init (CsContextList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&rank_funcs, self);
}

void
cs_context_list_close (CsContextList *self)
{
  cs_job_cancel (self->job);
  gtk_popover_popdown (GTK_POPOVER (self));
  cs_slot_list_set_length (self->slots, 0);
  g_clear_pointer (&self->contexts, cs_ranked_contexts_free);
}

void
cs_context_list_open (CsContextList *self, CsPageState *state)
{
  Request *request = g_new (Request, 1);

  cs_context_list_close (self);
  g_set_object (&self->state, state);
  *request = (Request){ g_object_ref (cs_cursor_get_view (self->state->cursor)),
                        cs_cursor_get_row (self->state->cursor),
                        cs_cursor_get_metric (self->state->cursor) };
  cs_job_start (self->job, request);
}

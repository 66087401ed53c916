#include "app/tree/cs-context-list.h"

#include <glib/gi18n.h>

#include "app/cs-job.h"
#include "app/tree/cs-context-ranking.h"
#include "report/cs-cells.h"
#include "report/cs-titles.h"

#define SHORT_PATH_LENGTH 8
#define LONG_PATH_LENGTH 30
#define VALUE_CHARS 8

struct _CsContextList
{
  GtkPopover parent_instance;

  GtkLabel *heading;
  GtkLabel *nested_label;
  GtkWidget *list;
  GtkSingleSelection *selection;

  CsPageState *state;
  CsJob *job;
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

  return cs_context_ranking_new (request->view, request->row, request->metric, progress, error);
}

static void
describe (CsContextList *self, CsContextRanking *ranking)
{
  const CsMetric *metric = cs_page_state_get_metric (self->state);
  const guint count = g_list_model_get_n_items (G_LIST_MODEL (ranking));
  const guint n_nested = cs_context_ranking_count_nested (ranking);
  g_autofree char *title = metric != NULL ? cs_metric_dup_title (metric) : NULL;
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
ranked_cb (gpointer owner, gpointer result, const GError *error)
{
  CsContextList *self = owner;
  g_autoptr (CsContextRanking) ranking = result;

  if (ranking == NULL)
    g_signal_emit_by_name (self->state, "failed", error->message);
  else if (gtk_widget_get_mapped (gtk_widget_get_parent (GTK_WIDGET (self))))
    {
      describe (self, ranking);
      gtk_single_selection_set_model (self->selection, G_LIST_MODEL (ranking));
      gtk_popover_popup (GTK_POPOVER (self));
      gtk_widget_child_focus (self->list, GTK_DIR_TAB_FORWARD);
    }
}

static const CsJobFuncs rank_funcs = {
  .work = rank_worker,
  .done = ranked_cb,
  .free_request = free_request,
  .free_result = g_object_unref,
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

static void
bind_row_cb (CsContextList *self, GtkListItem *item)
{
  const CsContextRanking *ranking =
    CS_CONTEXT_RANKING (gtk_single_selection_get_model (self->selection));
  const CsView *view = cs_context_ranking_get_view (ranking);
  const GPtrArray *metrics = cs_view_get_metrics (view);
  const CsRow context = cs_row_item_get_row (gtk_list_item_get_item (item));
  GtkWidget *box = gtk_list_item_get_child (item);
  g_autofree char *value =
    metrics->len > 0 ? cs_view_dup_cell_text (view, context, g_ptr_array_index (metrics, 0)) : NULL;
  g_autofree char *path = cs_context_ranking_dup_path (ranking, context, SHORT_PATH_LENGTH, " ← ");
  g_autofree char *tooltip = cs_context_ranking_dup_path (ranking, context, LONG_PATH_LENGTH, "\n");

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_first_child (box)), value);
  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (box)), path);
  gtk_widget_set_tooltip_text (box, tooltip);
}

static void
activated_cb (CsContextList *self, guint position)
{
  g_autoptr (CsRowItem) item = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  gtk_popover_popdown (GTK_POPOVER (self));
  cs_page_state_show_context (self->state, CS_VIEW_TOP_DOWN, cs_row_item_get_row (item));
}

/* The contexts are those of one row of one view. */
static void
selection_changed_cb (CsContextList *self)
{
  cs_job_cancel (self->job);
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_single_selection_set_model (self->selection, NULL);
}

static void
cs_context_list_dispose (GObject *object)
{
  CsContextList *self = CS_CONTEXT_LIST (object);

  g_clear_object (&self->job);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (cs_context_list_parent_class)->dispose (object);
}

static void
cs_context_list_class_init (CsContextListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_context_list_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-context-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CsContextList, heading);
  gtk_widget_class_bind_template_child (widget_class, CsContextList, nested_label);
  gtk_widget_class_bind_template_child (widget_class, CsContextList, list);
  gtk_widget_class_bind_template_child (widget_class, CsContextList, selection);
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

GtkWidget *
cs_context_list_new (CsPageState *state)
{
  CsContextList *self = g_object_new (CS_TYPE_CONTEXT_LIST, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
cs_context_list_open (CsContextList *self)
{
  Request *request = g_new (Request, 1);

  *request =
    (Request){ g_object_ref (cs_page_state_get_view (self->state)),
               cs_page_state_get_row (self->state), cs_page_state_get_metric (self->state) };
  cs_job_start (self->job, request);
}

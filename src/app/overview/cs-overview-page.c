#include <glib/gi18n.h>

#include "app/overview/cs-breakdown.h"
#include "app/overview/cs-finding-row.h"
#include "app/overview/cs-kernel-table.h"
#include "app/overview/cs-metric-button.h"
#include "app/state/cs-job.h"
#include "app/state/cs-page-state.h"
#include "app/state/cs-steps.h"
#include "app/widgets/cs-job-spinner.h"
#include "app/widgets/cs-pane.h"
#include "model/cs-printable.h"
#include "report/cs-text.h"
#include "report/findings/cs-finding-words.h"

/* The findings about a run, each with a link to its evidence. */
G_DECLARE_FINAL_TYPE (CsOverviewPage, cs_overview_page, CS, OVERVIEW_PAGE, CsPane)

struct _CsOverviewPage
{
  CsPane parent_instance;

  GtkLabel *title;
  GtkLabel *summary;
  GtkLabel *description;
  CsMetricButton *chooser;
  GtkStack *stack;
  GtkWidget *spinner;
  AdwStatusPage *message;
  GtkWidget *content;
  GtkBox *top;
  GtkBox *left;
  GtkBox *right;
  GtkLabel *notes;

  CsPageState *state;
  CsTitler titler;
  CsJob *job;
  CsView *examined; /* that of the findings on show or on their way; or NULL */
  CsFindings *findings;
  CsTopic next_topic; /* the first whose group is not yet complete */
  GtkListBox *list;   /* that topic's, once it has been begun */
  guint next_row;
  gboolean has_kernels;
  guint adding; /* the source that does so, or 0 */
};

typedef struct
{
  CsView *view;
  CsMetric *metric;
  CsComparison *comparison;
} Request;

/* The rows to add between two frames, or fewer if one has text to wrap. */
#define ROWS_PER_STEP 5

/* Rough heights, in lines of text. */
#define HEADING_LINES 3
#define ROW_LINES 2
#define DETAIL_LINES 1
#define CHART_LINES 2

G_DEFINE_FINAL_TYPE (CsOverviewPage, cs_overview_page, CS_TYPE_PANE)

static void
show_message (CsOverviewPage *self, const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_title (self->message, title);
  adw_status_page_set_description (self->message, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message));
}

static char *
dup_metric_title (gconstpointer owner, const CsMetric *metric)
{
  const CsPageState *state = owner;
  const CsExperiment *experiment = cs_view_get_experiment (cs_cursor_get_view (state->cursor));

  /* The column that the user sees is the one that it stands in for. */
  const CsMetric *shown = cs_metric_get_info (metric)->is_stand_in
                            ? cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE)
                            : NULL;

  return cs_page_state_dup_title (state, shown != NULL ? shown : metric);
}

/* AdwPreferencesGroup gives its description no least width, and Pango is slow to find one. */
static void
add_group (GtkBox *box, const char *title, const char *remark, GtkWidget *body)
{
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource ("/io/github/callscope/Callscope/overview/cs-finding-group.ui");

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), title);
  cs_label_show (GTK_LABEL (gtk_builder_get_object (builder, "remark")), remark);
  adw_bin_set_child (ADW_BIN (gtk_builder_get_object (builder, "body")), body);
  gtk_box_append (box, GTK_WIDGET (gtk_builder_get_object (builder, "group")));
  gtk_widget_set_visible (GTK_WIDGET (box), TRUE);
}

/* The arrow keys go on from one list to the next. */
static gboolean
keynav_failed_cb (CsOverviewPage *self, GtkDirectionType direction)
{
  return (direction == GTK_DIR_UP || direction == GTK_DIR_DOWN)
         && gtk_widget_child_focus (
           GTK_WIDGET (self), direction == GTK_DIR_UP ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
}

static GtkWidget *
new_kernel_table (CsOverviewPage *self)
{
  GtkWidget *table = cs_kernel_table_new (self->state->cursor, self->findings, &self->titler);

  cs_follow (cs_kernel_table_get_list (CS_KERNEL_TABLE (table)), "keynav-failed", keynav_failed_cb,
             self);
  return table;
}

static GtkListBox *
new_list (CsOverviewPage *self, CsTopic topic)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  cs_follow (list, "keynav-failed", keynav_failed_cb, self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  cs_topic_get_title (topic), -1);
  return GTK_LIST_BOX (list);
}

static gboolean
is_in_columns (const CsFindings *findings, CsTopic topic)
{
  return topic != CS_TOPIC_KERNELS && cs_findings_has_topic (findings, topic);
}

static guint
count_lines (const CsFindings *findings, CsTopic topic)
{
  const GArray *found = findings->sections[topic].findings;
  guint n_lines = HEADING_LINES;

  if (!is_in_columns (findings, topic))
    return 0;
  for (guint i = 0; i < found->len; i++)
    {
      const CsFinding *finding = &g_array_index (found, CsFinding, i);

      n_lines += ROW_LINES + DETAIL_LINES * cs_finding_has_long_detail (finding)
                 + CHART_LINES * (finding->bars != NULL);
    }
  return n_lines;
}

/* The topics run down the left column and then the right, so that both are about as long. */
static GtkBox *
choose_column (const CsOverviewPage *self, CsTopic topic)
{
  guint n_before = 0;
  guint n_after = 0;

  for (CsTopic other = 0; other < CS_N_TOPICS; other++)
    if (other < topic)
      n_before += count_lines (self->findings, other);
    else if (other > topic)
      n_after += count_lines (self->findings, other);
  return n_before <= n_after ? self->left : self->right;
}

static gboolean
needs_right_column (const CsOverviewPage *self)
{
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    if (is_in_columns (self->findings, topic) && choose_column (self, topic) == self->right)
      return TRUE;
  return FALSE;
}

static void
add_topic (CsOverviewPage *self, GtkBox *box, CsTopic topic, GtkWidget *body)
{
  g_autofree char *remark = cs_findings_dup_remark (self->findings, topic, &self->titler);

  add_group (box, cs_topic_get_title (topic), remark, body);
}

static void
show_lines (GtkLabel *label, GStrv lines)
{
  g_autofree char *text = g_strjoinv ("\n", lines);
  g_autofree char *printable = cs_text_dup_printable_lines (text);

  gtk_label_set_text (label, printable);
  gtk_widget_set_visible (GTK_WIDGET (label), lines[0] != NULL);
}

static void
continue_topic (CsOverviewPage *self)
{
  const CsTopic topic = self->next_topic;
  const GArray *found = self->findings->sections[topic].findings;

  if (self->next_row == 0)
    {
      self->list = new_list (self, topic);
      add_topic (self, choose_column (self, topic), topic, GTK_WIDGET (self->list));
    }
  for (guint i = 0; i < ROWS_PER_STEP && self->next_row < found->len; i++)
    {
      const CsFinding *finding = &g_array_index (found, CsFinding, self->next_row++);

      gtk_list_box_append (
        self->list, cs_finding_row_new (self->state, self->findings, finding, &self->titler));
      if (cs_finding_has_long_detail (finding))
        break;
    }
  if (self->next_row == found->len)
    {
      self->next_topic++;
      self->next_row = 0;
    }
}

/* The kernels, across the top, and then the other topics. FALSE if nothing was left to add. */
static gboolean
add_next_group (CsOverviewPage *self)
{
  if (!self->has_kernels && cs_findings_has_topic (self->findings, CS_TOPIC_KERNELS))
    {
      self->has_kernels = TRUE;
      add_topic (self, self->top, CS_TOPIC_KERNELS, new_kernel_table (self));
      return TRUE;
    }

  for (; self->next_topic < CS_N_TOPICS; self->next_topic++)
    if (is_in_columns (self->findings, self->next_topic))
      {
        continue_topic (self);
        return TRUE;
      }
  return FALSE;
}

/* While the page had nothing else to take the keyboard, its scrolled window did. */
static void
pass_focus_on (CsOverviewPage *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (focus != NULL && focus == gtk_widget_get_ancestor (self->content, GTK_TYPE_SCROLLED_WINDOW))
    gtk_widget_child_focus (self->content, GTK_DIR_TAB_FORWARD);
}

static gboolean
add_group_cb (gpointer user_data)
{
  CsOverviewPage *self = user_data;
  g_auto (GStrv) notes = NULL;

  if (add_next_group (self))
    return G_SOURCE_CONTINUE;

  notes = cs_findings_dup_notes (self->findings);
  show_lines (self->notes, notes);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    pass_focus_on (self);
  self->adding = 0;
  return G_SOURCE_REMOVE;
}

static void
remove_groups (CsOverviewPage *self)
{
  g_clear_handle_id (&self->adding, g_source_remove);
  self->next_topic = 0;
  self->next_row = 0;
  self->has_kernels = FALSE;
  cs_box_empty (self->top);
  cs_box_empty (self->left);
  cs_box_empty (self->right);
  gtk_widget_set_visible (GTK_WIDGET (self->top), FALSE);
  cs_label_show (self->notes, NULL);
}

static void
show_findings (CsOverviewPage *self)
{
  const CsFindings *findings = self->findings;
  g_autofree char *title = cs_text_dup_printable (cs_findings_get_title (findings));
  g_autofree char *summary = cs_findings_dup_summary (findings, &self->titler);
  g_auto (GStrv) description = cs_findings_dup_description (findings);
  const char *breakdown = cs_findings_get_breakdown_title (findings);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), findings->comparison == NULL);
  show_lines (self->description, description);
  remove_groups (self);
  if (findings->metric == NULL)
    {
      show_message (self, isnan (findings->total) ? _ ("No Overview") : _ ("Nothing Was Measured"),
                    cs_findings_explain_nothing (findings));
      return;
    }

  gtk_widget_set_visible (GTK_WIDGET (self->right), needs_right_column (self));
  if (breakdown != NULL)
    add_group (self->top, breakdown, NULL, cs_breakdown_new (findings));
  self->adding = cs_add_paced_steps (add_group_cb, self);
  gtk_stack_set_visible_child (self->stack, self->content);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  g_clear_object (&request->metric);
  g_clear_object (&request->comparison);
  g_free (request);
}

static gpointer
examine_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  if (request->comparison != NULL)
    return cs_findings_new_of_comparison (request->view, request->comparison, progress, error);
  return cs_findings_new (request->view, request->metric, progress, error);
}

static void
examined_cb (gpointer owner, gpointer result, const GError *error)
{
  CsOverviewPage *self = owner;

  self->findings = result;
  if (self->findings != NULL)
    show_findings (self);
  else
    show_message (self, _ ("No Overview"), error->message);
}

static void
examine (CsOverviewPage *self)
{
  Request *request = g_new0 (Request, 1);

  request->view = g_object_ref (self->examined);
  g_set_object (&request->metric, cs_metric_button_get_chosen (self->chooser));
  g_set_object (&request->comparison, cs_page_state_get_comparison (self->state));
  remove_groups (self);
  g_clear_pointer (&self->findings, cs_findings_free);
  gtk_label_set_text (self->summary, "");
  gtk_stack_set_visible_child (self->stack, self->spinner);
  cs_job_start (self->job, request);
}

static gboolean
have_same_findings (const CsView *a, const CsView *b)
{
  const CsQuery *first = cs_view_get_query (a);
  const CsQuery *second = cs_view_get_query (b);

  return cs_experiment_get_original (cs_view_get_experiment (a))
           == cs_experiment_get_original (cs_view_get_experiment (b))
         && first->selection == second->selection
         && first->spread.experiment_group == second->spread.experiment_group
         && cs_query_has_same_filters (first, second);
}

/* A comparison's bar has its metrics, and its verdict. */
static void
offer_metrics (CsOverviewPage *self)
{
  if (cs_page_state_get_comparison (self->state) == NULL)
    cs_metric_button_offer (self->chooser, cs_view_get_experiment (self->examined), &self->titler);
}

static void
update (CsOverviewPage *self)
{
  CsView *view = cs_cursor_get_view (self->state->cursor);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self))
      || (self->examined != NULL && have_same_findings (self->examined, view)))
    return;

  g_set_object (&self->examined, view);
  offer_metrics (self);
  examine (self);
}

/* They are changed on another page, so the groups can be built anew unnoticed. */
static void
titles_changed_cb (CsOverviewPage *self)
{
  if (self->examined != NULL)
    offer_metrics (self);
  if (self->findings != NULL)
    show_findings (self);
}

static void
cs_overview_page_map (GtkWidget *widget)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (widget);

  GTK_WIDGET_CLASS (cs_overview_page_parent_class)->map (widget);

  update (self);
}

static void
cs_overview_page_unmap (GtkWidget *widget)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (widget);

  if (self->job != NULL && cs_job_is_busy (self->job))
    {
      cs_job_cancel (self->job);
      g_clear_object (&self->examined);
    }

  GTK_WIDGET_CLASS (cs_overview_page_parent_class)->unmap (widget);
}

static void
cs_overview_page_dispose (GObject *object)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (object);

  g_clear_handle_id (&self->adding, g_source_remove);
  g_clear_object (&self->job);
  g_clear_pointer (&self->findings, cs_findings_free);
  g_clear_object (&self->examined);

  G_OBJECT_CLASS (cs_overview_page_parent_class)->dispose (object);
}

static void
cs_overview_page_bind (CsPane *pane, GObject *state)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (pane);

  self->state = CS_PAGE_STATE (state);
  self->titler = (CsTitler){ dup_metric_title, state };
  cs_follow (self->state->cursor, "notify::view", update, self);
  cs_follow (cs_column_set_get_styles (self->state->columns), "changed::title", titles_changed_cb,
             self);
  cs_follow (self->chooser, "chosen", examine, self);
}

static void
cs_overview_page_class_init (CsOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_overview_page_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_overview_page_dispose;
  widget_class->map = cs_overview_page_map;
  widget_class->unmap = cs_overview_page_unmap;

  cs_class_set_template (klass, "overview/cs-overview-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, stack);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, message);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, content);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, title);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, summary);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, description);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, top);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, left);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, right);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, notes);
}

static void
cs_overview_page_init (CsOverviewPage *self)
{
  static const CsJobFuncs funcs = { examine_worker, examined_cb, free_request,
                                    (GDestroyNotify) cs_findings_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
  cs_job_spinner_add (CS_JOB_SPINNER (self->spinner), self->job);
}

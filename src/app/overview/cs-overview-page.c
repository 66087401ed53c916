#include <glib/gi18n.h>

#include "app/overview/cs-finding-row.h"
#include "app/state/cs-job.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"
#include "report/findings/cs-finding-words.h"

/* The findings about a run, each with a link to its evidence. */
G_DECLARE_FINAL_TYPE (CsOverviewPage, cs_overview_page, CS, OVERVIEW_PAGE, CsPane)

struct _CsOverviewPage
{
  CsPane parent_instance;

  GtkStack *stack;
  GtkWidget *spinner;
  AdwStatusPage *message;
  GtkWidget *content;
  GtkLabel *title;
  GtkLabel *summary;
  GtkLabel *description;
  GtkBox *causes;
  GtkBox *rankings;

  CsPageState *state;
  CsJob *job;
  CsFindings *findings;
  CsTopic next_topic; /* the first whose group is still to be added */
  CsView *examined;   /* that of the findings on show or on their way; or NULL */
};

G_DEFINE_FINAL_TYPE (CsOverviewPage, cs_overview_page, CS_TYPE_PANE)

static void
show_message (CsOverviewPage *self, const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_title (self->message, title);
  adw_status_page_set_description (self->message, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message));
}

/* AdwPreferencesGroup gives its description no least width, and Pango is slow to find one. */
static GtkWidget *
new_group (CsPageState *state, const CsFindings *findings, CsTopic topic)
{
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource ("/io/github/callscope/Callscope/overview/cs-finding-group.ui");
  const GArray *found = findings->sections[topic].findings;
  g_autofree char *remark = cs_findings_dup_remark (findings, topic);
  GtkListBox *list = GTK_LIST_BOX (gtk_builder_get_object (builder, "list"));

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")),
                      cs_topic_get_title (topic));
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "remark")), remark);
  gtk_widget_set_visible (GTK_WIDGET (list), found->len > 0);
  for (guint i = 0; i < found->len; i++)
    gtk_list_box_append (
      list, cs_finding_row_new (state, findings, &g_array_index (found, CsFinding, i)));
  return g_object_ref (GTK_WIDGET (gtk_builder_get_object (builder, "group")));
}

/* One in each frame, since wrapping their text takes long. */
static gboolean
add_group_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (widget);

  while (self->findings != NULL && self->next_topic < CS_N_TOPICS)
    {
      const CsTopic topic = self->next_topic++;
      g_autoptr (GtkWidget) group = NULL;

      if (!cs_findings_has_topic (self->findings, topic))
        continue;
      group = new_group (self->state, self->findings, topic);
      gtk_box_append (
        topic >= CS_TOPIC_GPU && topic <= CS_TOPIC_LOOPS ? self->rankings : self->causes, group);
      return G_SOURCE_CONTINUE;
    }
  return G_SOURCE_REMOVE;
}

static void
show_findings (CsOverviewPage *self, const CsFindings *findings)
{
  g_autofree char *title = cs_text_dup_printable (cs_findings_get_title (findings));
  g_autofree char *summary = cs_findings_dup_summary (findings);
  g_auto (GStrv) lines = cs_findings_dup_description (findings);
  g_autofree char *description = g_strjoinv ("\n", lines);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->description, description);
  gtk_widget_set_visible (GTK_WIDGET (self->description), lines[0] != NULL);
  cs_box_empty (self->causes);
  cs_box_empty (self->rankings);
  self->next_topic = 0;
  gtk_widget_add_tick_callback (GTK_WIDGET (self), add_group_cb, NULL, NULL);
  gtk_stack_set_visible_child (self->stack, self->content);
}

static gpointer
examine_worker (gconstpointer view, CsProgress *progress, GError **error)
{
  return cs_findings_new (view, NULL, progress, error);
}

static void
examined_cb (gpointer owner, gpointer result, const GError *error)
{
  CsOverviewPage *self = owner;
  const CsFindings *findings = result;

  self->findings = result;
  if (findings == NULL)
    show_message (self, _ ("No Overview"), error->message);
  else if (findings->metric == NULL)
    show_message (self, isnan (findings->total) ? _ ("No Overview") : _ ("Nothing Was Measured"),
                  cs_findings_explain_nothing (findings));
  else
    show_findings (self, findings);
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

static void
update (CsOverviewPage *self)
{
  CsView *view = cs_cursor_get_view (self->state->cursor);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self))
      || (self->examined != NULL && have_same_findings (self->examined, view)))
    return;

  g_set_object (&self->examined, view);
  g_clear_pointer (&self->findings, cs_findings_free);
  gtk_stack_set_visible_child (self->stack, self->spinner);
  cs_job_start (self->job, g_object_ref (view));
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
  cs_follow (self->state->cursor, "notify::view", update, self);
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
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, causes);
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, rankings);
}

static void
cs_overview_page_init (CsOverviewPage *self)
{
  static const CsJobFuncs funcs = { examine_worker, examined_cb, g_object_unref,
                                    (GDestroyNotify) cs_findings_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
  g_object_bind_property (self->job, "busy", self->spinner, "spinning", G_BINDING_DEFAULT);
}

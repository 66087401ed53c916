#include "app/overview/cs-overview-page.h"

#include <glib/gi18n.h>

#include "app/cs-job.h"
#include "app/narrowing/cs-narrowing-banner.h"
#include "app/overview/cs-finding-row.h"
#include "report/cs-text.h"
#include "report/findings/cs-finding-words.h"

struct _CsOverviewPage
{
  AdwBin parent_instance;

  AdwBin *banner_bin;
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
  CsView *examined; /* that of the findings on show or on their way; or NULL */
};

G_DEFINE_FINAL_TYPE (CsOverviewPage, cs_overview_page, ADW_TYPE_BIN)

static void
show_message (CsOverviewPage *self, const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_title (self->message, title);
  adw_status_page_set_description (self->message, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message));
}

static GtkWidget *
new_group (CsPageState *state, const CsFindings *findings, CsTopic topic)
{
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
  const GArray *found = findings->sections[topic].findings;
  g_autofree char *remark = cs_findings_dup_remark (findings, topic);
  g_autofree char *markup = g_markup_escape_text (remark, -1);

  adw_preferences_group_set_title (group, cs_topic_get_title (topic));
  adw_preferences_group_set_description (group, markup);
  for (guint i = 0; i < found->len; i++)
    adw_preferences_group_add (
      group, cs_finding_row_new (state, findings, &g_array_index (found, CsFinding, i)));
  return GTK_WIDGET (group);
}

static void
empty_box (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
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
  empty_box (self->causes);
  empty_box (self->rankings);
  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    if (cs_findings_has_topic (findings, topic))
      gtk_box_append (topic >= CS_TOPIC_GPU && topic <= CS_TOPIC_LOOPS ? self->rankings
                                                                       : self->causes,
                      new_group (self->state, findings, topic));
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
  g_autoptr (CsFindings) findings = result;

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
  CsView *view = cs_page_state_get_view (self->state);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self))
      || (self->examined != NULL && have_same_findings (self->examined, view)))
    return;

  g_set_object (&self->examined, view);
  gtk_stack_set_visible_child (self->stack, self->spinner);
  cs_job_start (self->job, g_object_ref (view));
}

/* A function's hot path ends at its outermost caller, but the finding is about the function. */
static void
evidence_shown_cb (CsOverviewPage *self, gboolean follows_hot_path)
{
  const CsView *view = cs_page_state_get_view (self->state);
  CsRow row = cs_page_state_get_row (self->state);

  if (!follows_hot_path || cs_page_state_get_kind (self->state) != CS_VIEW_BOTTOM_UP)
    return;

  while (cs_view_get_depth (view, row) > 1)
    row = cs_view_get_parent (view, row);
  cs_page_state_reveal_row (self->state, row);
}

static void
cs_overview_page_map (GtkWidget *widget)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (widget);

  GTK_WIDGET_CLASS (cs_overview_page_parent_class)->map (widget);

  /* A banner measures the filters, which is not worth doing for a page out of sight. */
  adw_bin_set_child (self->banner_bin, cs_narrowing_banner_new (self->state));
  update (self);
}

static void
cs_overview_page_unmap (GtkWidget *widget)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (widget);

  if (self->job != NULL && cs_job_get_progress (self->job) != NULL)
    {
      cs_job_cancel (self->job);
      g_clear_object (&self->examined);
    }

  GTK_WIDGET_CLASS (cs_overview_page_parent_class)->unmap (widget);
  adw_bin_set_child (self->banner_bin, NULL);
}

static void
cs_overview_page_dispose (GObject *object)
{
  CsOverviewPage *self = CS_OVERVIEW_PAGE (object);

  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_object (&self->examined);

  G_OBJECT_CLASS (cs_overview_page_parent_class)->dispose (object);
}

static void
cs_overview_page_class_init (CsOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_overview_page_dispose;
  widget_class->map = cs_overview_page_map;
  widget_class->unmap = cs_overview_page_unmap;

  gtk_widget_class_set_template_from_resource (
    widget_class, "/io/github/callscope/Callscope/cs-overview-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsOverviewPage, banner_bin);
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

GtkWidget *
cs_overview_page_new (CsPageState *state)
{
  CsOverviewPage *self = g_object_new (CS_TYPE_OVERVIEW_PAGE, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "view-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "evidence-shown", G_CALLBACK (evidence_shown_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return GTK_WIDGET (self);
}

#include "app/source/cs-cost-bar.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-trace-time.h"
#include "app/state/cs-job.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-titles.h"

typedef struct
{
  CsView *view;
  CsRow row;
  char *file;
  CsMetric *metric;
} Request;

struct _CsCostBar
{
  AdwBin parent_instance;

  GtkLabel *metric_label;
  GtkLabel *note_label;
  GtkCheckButton *whole_run_button;

  CsCostGutter *gutter;
  CsColumnStyles *styles; /* optional */
  CsJob *job;
  Request *subject; /* with the selected row, even for the whole run */
};

G_DEFINE_FINAL_TYPE (CsCostBar, cs_cost_bar, ADW_TYPE_BIN)

static Request *
request_new (CsView *view, CsRow row, const char *file, CsMetric *metric)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (view), row, g_strdup (file), g_object_ref (metric) };
  return request;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->view);
  g_free (request->file);
  g_object_unref (request->metric);
  g_free (request);
}

static gpointer
add_up_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_line_costs_new (request->view, request->row, request->file, request->metric, progress,
                            error);
}

static void
added_up_cb (gpointer owner, gpointer result, const GError *error)
{
  CsCostBar *self = owner;
  CsLineCosts *costs = result;
  g_autofree char *title = NULL;
  g_autofree char *caption = NULL;

  if (costs != NULL)
    {
      title = self->styles != NULL && self->subject != NULL
                ? cs_column_styles_dup_title (self->styles, self->subject->view, costs->metric)
                : cs_metric_dup_title (costs->metric);
      /* Translators: %s is a metric's name, such as "CPU time". */
      caption = g_strdup_printf (
        costs->lines->len > 0 ? _ ("Share of %s") : _ ("No %s in this file"), title);
    }
  gtk_label_set_text (self->metric_label, costs != NULL ? caption : error->message);
  cs_cost_gutter_set_costs (self->gutter, costs, title);
}

static void
reload (CsCostBar *self)
{
  const Request *subject = self->subject;
  const gboolean is_whole_run = gtk_check_button_get_active (self->whole_run_button);

  if (subject != NULL)
    cs_job_start (self->job, request_new (subject->view, is_whole_run ? CS_ROOT_ROW : subject->row,
                                          subject->file, subject->metric));
}

static void
cs_cost_bar_dispose (GObject *object)
{
  CsCostBar *self = CS_COST_BAR (object);

  g_clear_object (&self->job);
  g_clear_object (&self->gutter);
  g_clear_pointer (&self->subject, request_free);

  G_OBJECT_CLASS (cs_cost_bar_parent_class)->dispose (object);
}

static void
cs_cost_bar_class_init (CsCostBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_cost_bar_dispose;

  cs_class_set_template (klass, "source/cs-cost-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsCostBar, metric_label);
  gtk_widget_class_bind_template_child (widget_class, CsCostBar, note_label);
  gtk_widget_class_bind_template_child (widget_class, CsCostBar, whole_run_button);
  gtk_widget_class_bind_template_callback (widget_class, reload);
}

static void
cs_cost_bar_init (CsCostBar *self)
{
  static const CsJobFuncs adding_up = { add_up_worker, added_up_cb, request_free,
                                        (GDestroyNotify) cs_line_costs_free };

  self->job = cs_job_new (&adding_up, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_cost_bar_set_gutter (CsCostBar *self, CsCostGutter *gutter)
{
  g_return_if_fail (CS_IS_COST_BAR (self));

  g_set_object (&self->gutter, gutter);
  g_object_bind_property (self, "visible", gutter, "visible", G_BINDING_SYNC_CREATE);
}

/* Two runs may have different files of one name. */
static gboolean
is_about_file (const Request *request, const CsView *view, const char *file)
{
  return g_str_equal (file, request->file)
         && cs_experiment_get_original (cs_view_get_experiment (view))
              == cs_experiment_get_original (cs_view_get_experiment (request->view));
}

void
cs_cost_bar_show_costs (CsCostBar *self,
                        CsView *view,
                        CsRow row,
                        const char *file,
                        CsMetric *metric)
{
  g_return_if_fail (CS_IS_COST_BAR (self));

  /* Within a file the old costs stay until the new ones come, so that nothing blinks. */
  if (self->subject != NULL && !is_about_file (self->subject, view, file))
    cs_cost_gutter_set_costs (self->gutter, NULL, NULL);

  g_clear_pointer (&self->subject, request_free);
  gtk_widget_set_visible (GTK_WIDGET (self), metric != NULL);
  if (metric != NULL)
    {
      const char *note = cs_experiment_explain_missing_lines (cs_view_get_experiment (view));

      cs_label_show (self->note_label, note);
      self->subject = request_new (view, row, file, metric);
      reload (self);
    }
}

void
cs_cost_bar_set_styles (CsCostBar *self, CsColumnStyles *styles)
{
  self->styles = styles;
  cs_follow (styles, "changed::title", reload, self);
}

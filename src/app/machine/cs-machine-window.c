#include "config.h"

#include "app/machine/cs-machine-window.h"

#include <math.h>

#include "app/machine/cs-event-browser.h"
#include "app/machine/cs-fact-cards.h"
#include "app/state/cs-job.h"
#include "app/widgets/cs-chart-view.h"
#include "app/widgets/cs-pane.h"
#include "measure/counters/cs-cache-chart.h"
#include "measure/counters/cs-event-list.h"

struct _CsMachineWindow
{
  AdwWindow parent_instance;

  GtkStack *stack;
  GtkLabel *failure;
  GtkStack *pages;
  GtkLabel *headline;
  GtkLabel *advice;
  GtkWidget *diagram_group;
  CsChartView *diagram;
  CsEventBrowser *browser;
  AdwPreferencesGroup *groups[CS_N_SECTIONS];

  CsJob *job;
};

typedef struct
{
  CsMachine *machine;
  GPtrArray *events;
} Survey;

G_DEFINE_FINAL_TYPE (CsMachineWindow, cs_machine_window, ADW_TYPE_WINDOW)

static void
free_survey (gpointer data)
{
  Survey *survey = data;

  g_clear_pointer (&survey->machine, cs_machine_free);
  g_clear_pointer (&survey->events, g_ptr_array_unref);
  g_free (survey);
}

static gpointer
survey_worker (gconstpointer request, CsProgress *progress, GError **error)
{
  Survey *survey = g_new0 (Survey, 1);

  survey->machine = cs_machine_new (error);
  if (survey->machine != NULL)
    survey->events = cs_events_list (error);
  if (survey->events == NULL)
    g_clear_pointer (&survey, free_survey);
  return survey;
}

static void
show_diagram (CsMachineWindow *self, GArray *caches)
{
  GtkWidget *view = GTK_WIDGET (self->diagram);
  const CsChartStyle style = { .fonts = gtk_widget_get_pango_context (view) };
  g_autoptr (CsChart) chart = cs_cache_chart_new (caches);
  const double height =
    cs_cache_chart_get_height (CS_CACHE_CHART (chart), cs_chart_style_get_line_height (&style));

  gtk_widget_set_size_request (view, -1, (int) ceil (height));
  cs_chart_view_set_chart (self->diagram, chart);
  gtk_widget_set_visible (self->diagram_group, TRUE);
}

static void
show_machine (CsMachineWindow *self, const CsMachine *machine)
{
  g_autofree char *advice = cs_obstacles_dup_advice (&machine->obstacles);

  gtk_label_set_text (self->headline, cs_obstacles_get_title (&machine->obstacles));
  gtk_label_set_text (self->advice, advice);
  for (CsSection section = 0; section < CS_N_SECTIONS; section++)
    cs_fact_cards_fill (self->groups[section], machine, section);
  if (machine->caches->len > 0)
    show_diagram (self, machine->caches);
}

static void
survey_done (gpointer owner, gpointer result, const GError *error)
{
  CsMachineWindow *self = owner;
  Survey *survey = result;

  gtk_stack_set_visible_child_name (self->stack, survey != NULL ? "pages" : "failure");
  if (survey == NULL)
    {
      gtk_label_set_text (self->failure, error->message);
      return;
    }

  show_machine (self, survey->machine);
  cs_event_browser_set_events (self->browser, survey->events);
  free_survey (survey);
}

static void
search_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsMachineWindow *self = CS_MACHINE_WINDOW (widget);

  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->browser));
  cs_event_browser_focus_search (self->browser);
}

static void
cs_machine_window_dispose (GObject *object)
{
  g_clear_object (&CS_MACHINE_WINDOW (object)->job);

  G_OBJECT_CLASS (cs_machine_window_parent_class)->dispose (object);
}

static void
cs_machine_window_class_init (CsMachineWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_machine_window_dispose;

  cs_class_set_template (klass, "machine/cs-machine-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, headline);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, advice);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, diagram_group);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, diagram);
  gtk_widget_class_bind_template_child (widget_class, CsMachineWindow, browser);
  for (CsSection section = 0; section < CS_N_SECTIONS; section++)
    gtk_widget_class_bind_template_child_full (
      widget_class, cs_sections_get_names ()[section], FALSE,
      (gssize) (offsetof (CsMachineWindow, groups) + section * sizeof (AdwPreferencesGroup *)));

  gtk_widget_class_install_action (widget_class, "machine.search", NULL, search_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "machine.search",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
cs_machine_window_init (CsMachineWindow *self)
{
  static const CsJobFuncs funcs = { survey_worker, survey_done, g_free, free_survey };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
  cs_job_start (self->job, NULL);
}

void
cs_machine_window_present (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (CS_IS_MACHINE_WINDOW (link->data) && gtk_window_get_transient_for (link->data) == parent)
      {
        gtk_window_present (link->data);
        return;
      }
  gtk_window_present (g_object_new (CS_TYPE_MACHINE_WINDOW, "transient-for", parent, NULL));
}

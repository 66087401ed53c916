#include "config.h"

#include "app/state/cs-steps.h"
#include "app/timeline/cs-timeline-page.h"

#include <glib/gi18n.h>

#include "analysis/trace/cs-auto-depth.h"
#include "app/state/cs-examples.h"
#include "app/state/cs-page-colors.h"
#include "app/widgets/cs-job-spinner.h"
#include "app/widgets/cs-notice.h"
#include "model/cs-error.h"
#include "report/cs-text.h"

typedef struct
{
  CsTrace *trace;
  CsStackCut *cut;
  CsLeftTimeline *left; /* optional */
} Opened;

struct _CsTimelinePage
{
  CsPane parent_instance;

  CsNotice *notice;
  GtkWidget *example_bar;
  GtkActionable *example_bar_button;
  GtkStack *stack;
  CsJobSpinner *spinner;
  AdwStatusPage *message_page;
  GtkWidget *record_button;
  GtkActionable *example_button;
  CsTimelinePanes *panes;

  CsPageState *page;
  CsTimelineState *state;
  CsJob *job;
  Opened *opened; /* while it waits for its colours */
  gboolean was_shown;
  guint build_source;
  CsTimelinePanes *unbound_panes; /* until the trace is open */
  char *failure;                  /* the one last shown, which may have been dismissed */

  CsRow known_row;     /* a selected row that is no news */
  CsView *chosen_view; /* with @chosen_row, what to highlight once the page is shown */
  CsRow chosen_row;
};

typedef struct
{
  CsExperiment *profile;
  CsView *view;
  GVariant *stored; /* optional */
} Request;

G_DEFINE_FINAL_TYPE (CsTimelinePage, cs_timeline_page, CS_TYPE_PANE)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->profile);
  g_object_unref (request->view);
  g_clear_pointer (&request->stored, g_variant_unref);
  g_free (request);
}

static void
free_opened (gpointer data)
{
  Opened *opened = data;

  g_object_unref (opened->trace);
  cs_stack_cut_unref (opened->cut);
  g_clear_pointer (&opened->left, cs_left_timeline_free);
  g_free (opened);
}

static gpointer
open_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsFiltering *filtering = cs_view_get_filtering (request->view);
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (request->profile, progress, error);
  g_autoptr (CsTraceRegion) whole = NULL;
  g_autoptr (CsStackCut) deepest = NULL;
  g_autoptr (CsLeftTimeline) left = NULL;
  Opened *opened;
  guint depth;

  if (trace == NULL)
    return NULL;

  whole = cs_trace_region_new (trace, NULL, cs_trace_get_extent (trace));
  deepest = cs_stack_cut_new (cs_trace_get_tree (trace), CS_DEEPEST, filtering);
  left = request->stored != NULL ? cs_left_timeline_new (request->stored, trace) : NULL;
  depth =
    left != NULL ? left->position->depth : cs_find_auto_depth (whole, deepest, progress, error);
  if (depth == 0)
    return NULL;

  opened = g_new (Opened, 1);
  *opened = (Opened){ g_steal_pointer (&trace), cs_stack_cut_new (deepest->tree, depth, filtering),
                      g_steal_pointer (&left) };
  return opened;
}

static void
show_failure (CsTimelinePage *self, const char *failure)
{
  if (g_strcmp0 (failure, self->failure) == 0)
    return;

  g_free (self->failure);
  self->failure = g_strdup (failure);
  gtk_widget_set_visible (GTK_WIDGET (self->notice), FALSE);
  cs_notice_add (self->notice, failure);
}

static void
explain_threads (CsTimelinePage *self)
{
  if (self->state->lacks_threads)
    cs_notice_add (self->notice,
                   _ ("None of the chosen threads was traced, so the timeline shows the others."));
}

static void
highlight_chosen_row (CsTimelinePage *self)
{
  if (self->state == NULL || self->chosen_view == NULL)
    return;

  cs_highlighter_set_row (self->state->highlighter, self->chosen_view, self->chosen_row);
  g_clear_object (&self->chosen_view);
}

static void
row_chosen_cb (CsTimelinePage *self)
{
  g_set_object (&self->chosen_view, cs_cursor_get_view (self->page->cursor));
  self->chosen_row = self->known_row = cs_cursor_get_row (self->page->cursor);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    highlight_chosen_row (self);
}

/* A new view selects a row by itself, as opening does, and that is no choice of the user's. */
static void
view_changed_cb (CsTimelinePage *self)
{
  self->known_row = cs_cursor_get_row (self->page->cursor);
}

static void
selection_changed_cb (CsTimelinePage *self)
{
  if (self->state != NULL && self->state->is_selecting_row)
    view_changed_cb (self);
  else if (cs_cursor_get_row (self->page->cursor) != self->known_row)
    row_chosen_cb (self);
}

/* Makes @button open the timeline's example, if that lies beside the example at @other_path. */
static gboolean
offer_example (GtkActionable *button, const char *other_path)
{
  g_autofree char *folder = g_path_get_dirname (other_path);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, CS_TIMELINE_EXAMPLE, NULL);
  g_autofree char *name = g_file_get_parse_name (file);

  gtk_actionable_set_action_target (button, "s", name);
  gtk_actionable_set_action_name (button, "win.open-timeline");
  return g_file_query_exists (file, NULL);
}

static void
show_trace (CsTimelinePage *self)
{
  const char *folder;

  if (self->opened == NULL || cs_page_colors_get (self->page->colors) == NULL)
    return;

  self->state =
    cs_timeline_state_new (self->page, self->opened->trace, self->opened->cut, self->opened->left);
  g_clear_pointer (&self->opened, free_opened);
  self->panes = self->unbound_panes;
  g_object_set (self->panes, "state", self->state, NULL);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->panes));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->panes));
  cs_widget_paint_after_layout (self->panes);
  g_clear_object (&self->unbound_panes);

  folder = cs_experiment_get_folder (cs_view_loader_get_profile (self->page->loader));
  if (g_path_is_absolute (folder)
      && g_str_equal (cs_path_get_base (folder), cs_path_get_base (CS_EXAMPLE_PATH)))
    gtk_widget_set_visible (self->example_bar, offer_example (self->example_bar_button, folder));

  cs_follow (self, "unmap", cs_timeline_state_store, self->state);
  cs_follow (self->state, "failed", show_failure, self);
  cs_follow (self->state, "notify::lacks-threads", explain_threads, self);
  explain_threads (self);
  highlight_chosen_row (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
show_error (CsTimelinePage *self, const GError *error)
{
  const gboolean is_missing = g_error_matches (error, CS_ERROR, CS_ERROR_MISSING);
  g_autofree char *message = cs_text_dup_printable (error->message);
  g_autofree char *markup = g_markup_escape_text (message, -1);

  adw_status_page_set_title (self->message_page,
                             is_missing ? _ ("No Trace to Show") : _ ("Cannot Read the Trace"));
  adw_status_page_set_description (self->message_page, markup);
  gtk_widget_set_visible (self->record_button, is_missing && HAVE_MEASURE);
  gtk_widget_set_visible (GTK_WIDGET (self->example_button),
                          is_missing && offer_example (self->example_button, CS_EXAMPLE_PATH));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message_page));
}

static void
opened_cb (gpointer owner, gpointer opened, const GError *error)
{
  CsTimelinePage *self = owner;

  self->opened = opened;
  if (opened != NULL)
    show_trace (self);
  else
    show_error (self, error);
}

/* Making the panes, making their toolbar and binding them get a turn of the main loop each. */
static gboolean
build_cb (gpointer user_data)
{
  CsTimelinePage *self = user_data;
  CsExperiment *profile = cs_view_loader_get_profile (self->page->loader);
  Request *request;

  if (self->unbound_panes == NULL)
    {
      self->unbound_panes = g_object_ref_sink (g_object_new (CS_TYPE_TIMELINE_PANES, NULL));
      return G_SOURCE_CONTINUE;
    }

  self->build_source = 0;
  cs_timeline_panes_add_toolbar (self->unbound_panes);
  request = g_new (Request, 1);
  *request =
    (Request){ g_object_ref (profile), g_object_ref (cs_cursor_get_view (self->page->cursor)),
               cs_timeline_memory_dup_entry (profile) };
  cs_job_start (self->job, request);
  return G_SOURCE_REMOVE;
}

static void
cs_timeline_page_map (GtkWidget *widget)
{
  CsTimelinePage *self = CS_TIMELINE_PAGE (widget);

  GTK_WIDGET_CLASS (cs_timeline_page_parent_class)->map (widget);

  if (!self->was_shown)
    self->build_source = cs_add_steps (build_cb, self);
  self->was_shown = TRUE;
  highlight_chosen_row (self);
}

static gboolean
cs_timeline_page_grab_focus (GtkWidget *widget)
{
  const CsTimelinePage *self = CS_TIMELINE_PAGE (widget);

  return self->panes != NULL && gtk_widget_grab_focus (GTK_WIDGET (self->panes));
}

static void
cs_timeline_page_dispose (GObject *object)
{
  CsTimelinePage *self = CS_TIMELINE_PAGE (object);

  self->panes = NULL;
  g_clear_handle_id (&self->build_source, g_source_remove);
  g_clear_object (&self->unbound_panes);
  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_object (&self->chosen_view);
  g_clear_pointer (&self->opened, free_opened);
  g_clear_pointer (&self->failure, g_free);

  G_OBJECT_CLASS (cs_timeline_page_parent_class)->dispose (object);
}

static void
cs_timeline_page_bind (CsPane *pane, GObject *state)
{
  CsTimelinePage *self = CS_TIMELINE_PAGE (pane);

  self->page = CS_PAGE_STATE (state);
  self->known_row = cs_cursor_get_row (self->page->cursor);
  cs_follow (self->page->cursor, "notify::view", view_changed_cb, self);
  cs_follow (self->page->cursor, "notify::row", selection_changed_cb, self);
  cs_follow (self->page->cursor, "jumped", row_chosen_cb, self);
  cs_follow (self->page->cursor, "revealed", row_chosen_cb, self);
  cs_follow (self->page->colors, "notify::colors", show_trace, self);
}

static void
cs_timeline_page_class_init (CsTimelinePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_timeline_page_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_timeline_page_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_timeline_page_grab_focus;
  widget_class->map = cs_timeline_page_map;

  cs_class_set_template (klass, "timeline/cs-timeline-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, notice);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, example_bar);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, example_bar_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, stack);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, message_page);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, record_button);
  gtk_widget_class_bind_template_child (widget_class, CsTimelinePage, example_button);
}

static void
cs_timeline_page_init (CsTimelinePage *self)
{
  static const CsJobFuncs funcs = { open_worker, opened_cb, free_request, free_opened };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
  cs_job_spinner_add (self->spinner, self->job);
}

CsTimelinePanes *
cs_timeline_page_get_panes (const CsTimelinePage *self)
{
  return self->panes;
}

gboolean
cs_timeline_page_begin_search (CsTimelinePage *self)
{
  return self->panes != NULL
         && gtk_widget_activate_action (GTK_WIDGET (self->panes), "timeline.search", NULL);
}

#include "app/flame/cs-flame-page.h"

#include <glib/gi18n.h>

#include "analysis/cs-default-metrics.h"
#include "app/colors/cs-color-window.h"
#include "app/export/cs-picture-window.h"
#include "app/flame/cs-flame-view.h"
#include "app/narrowing/cs-function-menu.h"
#include "app/state/cs-column-styles.h"
#include "app/state/cs-job.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-menus.h"
#include "report/flame/cs-flame-chart.h"
#include "report/flame/cs-flame-parts.h"
#include "report/flame/cs-flame-words.h"
#include "report/flame/cs-flame.h"

/* About a pixel in a wide window. */
#define RESOLUTION 2000

struct _CsFlamePage
{
  CsPane parent_instance;

  GtkSpinner *spinner;
  GtkStack *stack;
  AdwStatusPage *message_page;
  GtkWidget *graph_page;
  GtkLabel *title_label;
  GtkLabel *summary_label;
  GtkLabel *pointed_label;
  CsFlameView *flame_view;
  GtkWidget *menu; /* NULL until it is asked for */

  CsPageState *state;
  GActionMap *actions;
  CsJob *job;
  CsFlame *flame; /* has the same rows as the state's view, or is NULL */

  /* What was last asked for; the view is NULL once that is out of date. */
  CsView *asked_view;
  const CsMetric *asked_metric;
  CsRow asked_root;
};

G_DEFINE_FINAL_TYPE (CsFlamePage, cs_flame_page, CS_TYPE_PANE)

/* All that a worker thread needs to build a flame graph. */
typedef struct
{
  CsView *view;
  char *search;
  char *metric_title;
  CsFlameOptions options;
} Request;

/* Keeps copies. A metric that cannot give widths, such as a ratio, gives way to the default one. */
static Request *
new_request (CsView *view, const CsFlameOptions *options, const CsColumnStyles *styles)
{
  Request *self = g_new (Request, 1);
  const CsMetric *drawn;

  *self = (Request){ g_object_ref (view), g_strdup (options->search), NULL, *options };
  self->options.search = self->search;
  if (cs_flame_find_metric (view, options->metric, NULL) == NULL)
    self->options.metric = cs_find_default_metric (cs_view_get_experiment (view));
  g_object_ref (self->options.metric);
  drawn = cs_flame_find_metric (view, self->options.metric, NULL);
  if (drawn != NULL)
    self->options.metric_title = self->metric_title =
      cs_column_styles_dup_title (styles, view, drawn);
  if (options->comparison != NULL)
    g_object_ref (options->comparison);
  if (options->colors != NULL)
    cs_procedure_colors_ref (options->colors);
  return self;
}

static void
free_request (gpointer request)
{
  Request *self = request;

  g_object_unref (self->view);
  g_object_unref (self->options.metric);
  g_clear_object (&self->options.comparison);
  g_clear_pointer (&self->options.colors, cs_procedure_colors_unref);
  g_free (self->search);
  g_free (self->metric_title);
  g_free (self);
}

static gpointer
run_request (gconstpointer request, CsProgress *progress, GError **error)
{
  const Request *self = request;

  return cs_flame_new (self->view, &self->options, progress, error);
}

static GSimpleAction *
get_action (const CsFlamePage *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

static CsComparison *
get_comparison (const CsFlamePage *self)
{
  return cs_page_state_get_comparison (self->state);
}

static gboolean
is_chosen (const CsFlamePage *self, const char *name, const char *choice)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (get_action (self, name)));

  return g_str_equal (g_variant_get_string (state, NULL), choice);
}

static gboolean
is_frames_only (const CsFlamePage *self)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (get_action (self, "frames-only")));

  return g_variant_get_boolean (state);
}

static CsFlameShape
get_shape (const CsFlamePage *self)
{
  return is_chosen (self, "shape", "wheel") ? CS_FLAME_WHEEL : CS_FLAME_RECTANGLES;
}

static CsFlameColoring
get_coloring (const CsFlamePage *self)
{
  if (is_chosen (self, "color", "procedure"))
    return CS_FLAME_BY_PROCEDURE;
  return is_chosen (self, "color", "imbalance") ? CS_FLAME_BY_IMBALANCE : CS_FLAME_BY_MODULE;
}

static void
show_flame (CsFlamePage *self)
{
  g_autofree char *title = NULL;
  g_autofree char *summary = NULL;

  cs_flame_view_set_flame (self->flame_view, self->flame, get_shape (self));
  g_simple_action_set_enabled (get_action (self, "export"), self->flame != NULL);
  if (self->flame != NULL)
    {
      title = cs_flame_dup_title (self->flame);
      summary = cs_flame_dup_summary (self->flame);
      cs_flame_view_select_row (self->flame_view, cs_cursor_get_row (self->state->cursor));
      cs_flame_view_draw_ahead (self->flame_view);
      gtk_stack_set_visible_child (self->stack, self->graph_page);
    }
  else
    {
      gtk_label_set_text (self->pointed_label, "");
    }
  gtk_label_set_text (self->title_label, title != NULL ? title : "");
  gtk_label_set_text (self->summary_label, summary != NULL ? summary : "");
}

/* Takes @flame, which may be NULL. */
static void
set_flame (CsFlamePage *self, CsFlame *flame)
{
  g_autoptr (CsFlame) previous G_GNUC_UNUSED = self->flame;

  self->flame = flame;
  show_flame (self);
}

static void
show_message (CsFlamePage *self, const char *message)
{
  g_autofree char *markup = g_markup_escape_text (message, -1);

  set_flame (self, NULL);
  adw_status_page_set_title (self->message_page, is_chosen (self, "color", "imbalance")
                                                   ? _ ("Cannot Color by Imbalance")
                                                   : _ ("Nothing to Draw"));
  adw_status_page_set_description (self->message_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message_page));
}

static void
built_cb (gpointer owner, gpointer flame, const GError *error)
{
  if (error != NULL)
    show_message (owner, error->message);
  else
    set_flame (owner, flame);
}

static void
build (CsFlamePage *self)
{
  g_autoptr (GVariant) search = g_action_get_state (G_ACTION (get_action (self, "highlight")));
  CsFlameOptions options = {
    .root = cs_cursor_get_zoom (self->state->cursor),
    .metric = cs_cursor_get_metric (self->state->cursor),
    .max_depth = G_MAXUINT,
    .resolution = RESOLUTION,
    .is_frames_only = is_frames_only (self),
    .coloring = get_coloring (self),
    .search = g_variant_get_string (search, NULL),
    .comparison = get_comparison (self),
    .side = is_chosen (self, "side", "ref") ? CS_SIDE_REF : CS_SIDE_DEV,
  };
  CsView *view = cs_cursor_get_view (self->state->cursor);

  if (view == self->asked_view && options.metric == self->asked_metric
      && options.root == self->asked_root)
    return;

  /* The page is rebuilt when the colours are known. */
  if (options.coloring == CS_FLAME_BY_PROCEDURE
      && (options.colors = cs_page_colors_get (self->state->colors)) == NULL)
    return;

  g_set_object (&self->asked_view, view);
  self->asked_metric = options.metric;
  self->asked_root = options.root;

  if (options.metric == NULL)
    show_message (self, _ ("This profile has no metrics."));
  else
    cs_job_start (self->job,
                  new_request (view, &options, cs_column_set_get_styles (self->state->columns)));
}

static void
abandon (CsFlamePage *self)
{
  cs_job_cancel (self->job);
  g_clear_object (&self->asked_view);
}

static void
follow_state (CsFlamePage *self)
{
  const CsView *view = cs_cursor_get_view (self->state->cursor);

  g_simple_action_set_enabled (get_action (self, "zoom-in"),
                               cs_cursor_get_zoom (self->state->cursor)
                                 != cs_cursor_get_row (self->state->cursor));
  g_simple_action_set_enabled (get_action (self, "zoom-out"),
                               cs_cursor_get_zoom (self->state->cursor) != CS_ROOT_ROW);

  if (view != self->asked_view)
    abandon (self);
  if (self->flame != NULL
      && (!cs_view_has_same_rows (self->flame->view, view)
          || cs_view_get_experiment (self->flame->view) != cs_view_get_experiment (view)))
    set_flame (self, NULL);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (self->flame != NULL)
    cs_flame_view_select_row (self->flame_view, cs_cursor_get_row (self->state->cursor));
  build (self);
}

static void
rebuild (CsFlamePage *self)
{
  abandon (self);
  follow_state (self);
}

static void
pointed_changed_cb (CsFlamePage *self)
{
  const CsFlameBox *box = cs_flame_view_get_pointed (self->flame_view);
  g_autofree char *text =
    box != NULL ? cs_flame_dup_box_text (self->flame, box, "  ·  ") : g_strdup ("");

  gtk_label_set_text (self->pointed_label, text);
}

/* The graph also has the rows that the table has flattened away. */
static CsRow
get_table_row (const CsFlamePage *self, CsRow row)
{
  return cs_view_get_depth (cs_cursor_get_view (self->state->cursor), row) > 0 ? row : CS_ROOT_ROW;
}

static void
row_chosen_cb (CsFlamePage *self, CsRow row)
{
  cs_cursor_reveal (self->state->cursor, get_table_row (self, row));
}

static void
row_activated_cb (CsFlamePage *self, CsRow row)
{
  if (row == cs_cursor_get_zoom (self->state->cursor))
    g_action_activate (G_ACTION (get_action (self, "zoom-out")), NULL);
  else
    cs_cursor_zoom (self->state->cursor, get_table_row (self, row));
}

static void
menu_requested_cb (CsFlamePage *self, const graphene_point_t *place)
{
  graphene_point_t point;

  if (!gtk_widget_compute_point (GTK_WIDGET (self->flame_view), GTK_WIDGET (self), place, &point))
    return;

  cs_menu_pop_up (&self->menu, GTK_WIDGET (self), cs_function_menu_get_model (),
                  (GdkRectangle){ (int) point.x, (int) point.y, 1, 1 });
  cs_follow (self->menu, "closed", gtk_widget_grab_focus, self);
}

static void
zoom_in_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsPageState *state = CS_FLAME_PAGE (user_data)->state;

  cs_cursor_zoom (state->cursor, cs_cursor_get_row (state->cursor));
}

static void
zoom_out_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsFlamePage *self = user_data;
  const CsView *view = cs_cursor_get_view (self->state->cursor);
  CsRow row = cs_view_get_parent (view, cs_cursor_get_zoom (self->state->cursor));

  while (is_frames_only (self) && cs_kind_is_inside_frame (cs_view_get_scope (view, row).kind))
    row = cs_view_get_parent (view, row);
  cs_cursor_zoom (self->state->cursor, row);
}

static void
show_all_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_cursor_zoom (CS_FLAME_PAGE (user_data)->state->cursor, CS_ROOT_ROW);
}

static void
export_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsFlamePage *self = user_data;
  g_autoptr (CsChart) chart = cs_flame_chart_new (self->flame, get_shape (self));

  cs_picture_window_present (GTK_WIDGET (self), chart);
}

static void
edit_colors_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsFlamePage *self = user_data;
  const CsScope scope = cs_view_get_scope (cs_cursor_get_view (self->state->cursor),
                                           cs_cursor_get_row (self->state->cursor));

  g_action_change_state (G_ACTION (get_action (self, "color")), g_variant_new_string ("procedure"));
  cs_color_window_present (GTK_WIDGET (self), self->state->colors, scope.procedure);
}

static void
change_shape (GSimpleAction *action, GVariant *choice, gpointer user_data)
{
  g_simple_action_set_state (action, choice);
  show_flame (user_data);
}

static void
change_boxes (GSimpleAction *action, GVariant *choice, gpointer user_data)
{
  g_simple_action_set_state (action, choice);
  rebuild (user_data);
}

static gboolean
first_frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  follow_state (CS_FLAME_PAGE (widget));
  return G_SOURCE_REMOVE;
}

static void
cs_flame_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_flame_page_parent_class)->map (widget);

  /* A graph that came before the page had a size could not be drawn ahead of its frame. */
  if (gtk_widget_get_width (GTK_WIDGET (CS_FLAME_PAGE (widget)->flame_view)) == 0)
    gtk_widget_add_tick_callback (widget, first_frame_cb, NULL, NULL);
  else
    follow_state (CS_FLAME_PAGE (widget));
}

static void
cs_flame_page_unmap (GtkWidget *widget)
{
  CsFlamePage *self = CS_FLAME_PAGE (widget);

  if (cs_job_is_busy (self->job))
    abandon (self);
  GTK_WIDGET_CLASS (cs_flame_page_parent_class)->unmap (widget);
}

static gboolean
cs_flame_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CS_FLAME_PAGE (widget)->flame_view));
}

static void
cs_flame_page_dispose (GObject *object)
{
  CsFlamePage *self = CS_FLAME_PAGE (object);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (cs_flame_page_parent_class)->dispose (object);

  g_clear_object (&self->job);
  g_clear_object (&self->actions);
  g_clear_object (&self->asked_view);
  g_clear_pointer (&self->flame, cs_flame_unref);
}

static void
cs_flame_page_bind (CsPane *pane, GObject *state)
{
  CsFlamePage *self = CS_FLAME_PAGE (pane);

  self->state = CS_PAGE_STATE (state);
  if ((cs_experiment_get_info (cs_view_loader_get_profile (self->state->loader))->has_trace
       || cs_experiment_get_info (cs_view_loader_get_profile (self->state->loader))->lacks_modules)
      && get_comparison (self) == NULL)
    g_simple_action_set_state (get_action (self, "color"), g_variant_new_string ("procedure"));

  /* A comparison's colours show the change. */
  g_simple_action_set_enabled (get_action (self, "color"), get_comparison (self) == NULL);
  g_simple_action_set_enabled (get_action (self, "edit-colors"), get_comparison (self) == NULL);

  cs_follow (self->state->colors, "notify::colors", rebuild, self);
  cs_follow (cs_column_set_get_styles (self->state->columns), "changed::title", rebuild, self);
  cs_follow (self->state->cursor, "notify", follow_state, self);
}

static void
cs_flame_page_class_init (CsFlamePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_flame_page_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_flame_page_dispose;
  widget_class->focus = cs_bin_focus;
  widget_class->grab_focus = cs_flame_page_grab_focus;
  widget_class->map = cs_flame_page_map;
  widget_class->unmap = cs_flame_page_unmap;

  cs_class_set_template (klass, "flame/cs-flame-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, stack);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, message_page);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, graph_page);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, summary_label);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, pointed_label);
  gtk_widget_class_bind_template_child (widget_class, CsFlamePage, flame_view);
  gtk_widget_class_bind_template_callback (widget_class, menu_requested_cb);
  gtk_widget_class_bind_template_callback (widget_class, pointed_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_chosen_cb);
}

static void
cs_flame_page_init (CsFlamePage *self)
{
  static const CsJobFuncs funcs = { run_request, built_cb, free_request,
                                    (GDestroyNotify) cs_flame_unref };
  static const GActionEntry entries[] = {
    { "shape", NULL, "s", "'rectangles'", change_shape },
    { "color", NULL, "s", "'module'", change_boxes },
    { "side", NULL, "s", "'dev'", change_boxes },
    { "highlight", NULL, "s", "''", change_boxes },
    { "frames-only", NULL, NULL, "false", change_boxes },
    { "zoom-in", zoom_in_action },
    { "zoom-out", zoom_out_action },
    { "show-all", show_all_action },
    { "edit-colors", edit_colors_action },
    { "export", export_action },
  };

  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = cs_job_new (&funcs, self);
  g_object_bind_property (self->job, "busy", self->spinner, "spinning", G_BINDING_DEFAULT);

  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  g_simple_action_set_enabled (get_action (self, "export"), FALSE);
  g_object_bind_property (get_action (self, "zoom-out"), "enabled", get_action (self, "show-all"),
                          "enabled", G_BINDING_DEFAULT);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "flame", G_ACTION_GROUP (self->actions));
}

GActionGroup *
cs_flame_page_get_actions (CsFlamePage *self)
{
  return G_ACTION_GROUP (self->actions);
}

#include "config.h"

#include "app/timeline/cs-position-button.h"

#include <glib/gi18n.h>

#include "app/state/cs-job.h"
#include "app/state/cs-position-settings.h"
#include "app/timeline/cs-position-row.h"
#include "app/widgets/cs-menus.h"

struct _CsPositionButton
{
  CsPane parent_instance;

  GtkMenuButton *button;
  GtkEditable *name_entry;
  GtkButton *save_button;
  GtkWidget *list_section;
  GtkListBox *list;

  CsTimelineState *state;
  GSettings *settings;
  char *path;
  char *fingerprint; /* NULL until the popover is first shown */

  CsJob *pruning_job;
  CsJob *job;
  CsPositionRow *requested; /* the one whose tracks the job chooses */
};

typedef struct
{
  CsTrace *trace;
  CsTracePosition *position;
} Request;

G_DEFINE_FINAL_TYPE (CsPositionButton, cs_position_button, CS_TYPE_PANE)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->trace);
  cs_trace_position_free (request->position);
  g_free (request);
}

static gpointer
tracks_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_trace_position_choose_tracks (request->position, request->trace, error);
}

static void
tracks_chosen_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPositionButton *self = owner;
  g_autoptr (GArray) tracks = result;
  g_autoptr (CsPositionRow) row = g_steal_pointer (&self->requested);

  if (tracks == NULL)
    {
      cs_position_row_set_error (row, error);
      return;
    }

  cs_view_loader_clear_profile_threads (self->state->page->loader);
  cs_navigator_recall (self->state->navigator, cs_position_row_get_position (row), tracks);
  gtk_menu_button_popdown (self->button);
  g_signal_emit_by_name (self, "recalled");
}

static void
row_activated_cb (CsPositionButton *self, CsPositionRow *row)
{
  const CsTracePosition *position = cs_position_row_get_position (row);
  Request *request;

  if (position == NULL)
    return;

  request = g_new (Request, 1);
  *request = (Request){ g_object_ref (self->state->trace), cs_trace_position_copy (position) };
  g_set_object (&self->requested, row);
  cs_job_start (self->job, request);
}

static CsPositionRow *
get_row (const CsPositionButton *self, int index)
{
  return CS_POSITION_ROW (gtk_list_box_get_row_at_index (self->list, index));
}

static char *
dup_typed_name (const CsPositionButton *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->name_entry)));
}

static void
update_save_button (CsPositionButton *self)
{
  g_autofree char *name = dup_typed_name (self);
  gboolean is_taken = FALSE;

  for (int i = 0; !is_taken && get_row (self, i) != NULL; i++)
    is_taken = g_str_equal (cs_position_row_get_name (get_row (self, i)), name);

  gtk_button_set_label (self->save_button, is_taken ? _ ("_Replace") : _ ("_Save"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), *name != '\0');
}

static void
remove_cb (CsPositionButton *self, CsPositionRow *row)
{
  const int index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row));
  g_autofree char *name = g_strdup (cs_position_row_get_name (row));
  CsPositionRow *next;

  /* Otherwise the focus would leave the popover with the row. */
  gtk_widget_grab_focus (GTK_WIDGET (self->name_entry));
  cs_position_settings_set (self->settings, self->path, name, NULL);

  next = get_row (self, index);
  if (next == NULL && index > 0)
    next = get_row (self, index - 1);
  if (next != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (next));
}

static void
fill_list (CsPositionButton *self)
{
  const CsTrace *trace = self->state->trace;
  g_autoptr (GVariant) entries = cs_position_settings_list (self->settings, self->path);

  if (self->fingerprint == NULL)
    self->fingerprint = cs_trace_dup_fingerprint (trace);

  while (get_row (self, 0) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (get_row (self, 0)));
  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autofree char *name = NULL;
      g_autoptr (GVariant) stored = NULL;
      GtkWidget *row;

      g_variant_get_child (entries, i, "(s@a{sv})", &name, &stored);
      row = cs_position_row_new (name, stored, trace, self->fingerprint);
      cs_follow (row, "remove", remove_cb, self);
      gtk_list_box_append (self->list, row);
    }
  gtk_widget_set_visible (self->list_section, g_variant_n_children (entries) > 0);
  update_save_button (self);
}

static void
settings_changed_cb (CsPositionButton *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->name_entry)))
    fill_list (self);
}

static void
shown_cb (CsPositionButton *self)
{
  gtk_editable_set_text (self->name_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->name_entry));
}

/* GTK would give the focus to the list itself, which shows nothing and takes no keys. */
static gboolean
entry_key_cb (CsPositionButton *self, guint key)
{
  return key == GDK_KEY_Down && get_row (self, 0) != NULL
         && gtk_widget_grab_focus (GTK_WIDGET (get_row (self, 0)));
}

static void
stale_found_cb (gpointer owner, gpointer result, const GError *error)
{
  g_auto (GStrv) paths = result;

  cs_position_settings_forget (CS_POSITION_BUTTON (owner)->settings, (const char *const *) paths);
}

static void
save_cb (CsPositionButton *self)
{
  g_autofree char *name = dup_typed_name (self);
  g_autoptr (CsTracePosition) position = cs_navigator_dup_position (self->state->navigator);

  if (*name == '\0')
    return;

  cs_position_settings_set (self->settings, self->path, name,
                            cs_trace_position_serialize (position, self->fingerprint));
  cs_job_start (self->pruning_job, g_settings_get_value (self->settings, CS_POSITIONS_KEY));
  shown_cb (self);
}

static void
cs_position_button_dispose (GObject *object)
{
  CsPositionButton *self = CS_POSITION_BUTTON (object);

  g_clear_object (&self->job);
  g_clear_object (&self->pruning_job);
  g_clear_object (&self->requested);

  G_OBJECT_CLASS (cs_position_button_parent_class)->dispose (object);

  g_clear_object (&self->settings);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->fingerprint, g_free);
}

static void
cs_position_button_bind (CsPane *pane, GObject *state)
{
  CsPositionButton *self = CS_POSITION_BUTTON (pane);
  const CsExperiment *profile =
    cs_view_loader_get_profile (CS_TIMELINE_STATE (state)->page->loader);
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (cs_experiment_get_location (profile));

  self->state = CS_TIMELINE_STATE (state);

  /* Unlike the path itself, it is always UTF-8. */
  self->path = g_file_get_parse_name (file);
}

static void
cs_position_button_class_init (CsPositionButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_position_button_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_position_button_dispose;
  cs_class_add_signal (klass, "recalled", G_TYPE_NONE);

  cs_class_set_template (klass, "timeline/cs-position-button.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPositionButton, button);
  gtk_widget_class_bind_template_child (widget_class, CsPositionButton, name_entry);
  gtk_widget_class_bind_template_child (widget_class, CsPositionButton, save_button);
  gtk_widget_class_bind_template_child (widget_class, CsPositionButton, list_section);
  gtk_widget_class_bind_template_child (widget_class, CsPositionButton, list);
  gtk_widget_class_bind_template_callback (widget_class, entry_key_cb);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
  gtk_widget_class_bind_template_callback (widget_class, shown_cb);
  gtk_widget_class_bind_template_callback (widget_class, update_save_button);
}

static void
cs_position_button_init (CsPositionButton *self)
{
  static const CsJobFuncs funcs = { tracks_worker, tracks_chosen_cb, free_request,
                                    (GDestroyNotify) g_array_unref };
  static const CsJobFuncs pruning = { cs_position_settings_find_stale, stale_found_cb,
                                      (GDestroyNotify) g_variant_unref,
                                      (GDestroyNotify) g_strfreev };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
  self->pruning_job = cs_job_new (&pruning, self);
  self->settings = g_settings_new (APPLICATION_ID);
  cs_follow (self->settings, "changed::" CS_POSITIONS_KEY, settings_changed_cb, self);
}

void
cs_position_button_popup (CsPositionButton *self, GtkWidget *origin)
{
  cs_menu_button_pop_up_from (self->button, origin);
}

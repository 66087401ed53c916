#include "app/export/cs-export.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/state/cs-job.h"
#include "app/widgets/cs-alert.h"
#include "app/widgets/cs-file-dialog.h"
#include "report/cs-table-export.h"

#define MAX_COPIED_ROWS 50000
#define PROGRESS_INTERVAL_MS 250

/* The actions of one page, which owns them. */
G_DECLARE_FINAL_TYPE (CsExporter, cs_exporter, CS, EXPORTER, GSimpleActionGroup)

struct _CsExporter
{
  GSimpleActionGroup parent_instance;

  GtkWidget *page;
  CsPageState *state;
  CsJob *save_job;
  CsJob *copy_job;
  GtkWidget *progress_dialog; /* with its bar, once an export has lasted a moment */
  GtkWidget *progress_bar;
  guint progress_source;
};

typedef struct
{
  char *text;
  gboolean omits_callers;
} Copy;

G_DEFINE_FINAL_TYPE (CsExporter, cs_exporter, G_TYPE_SIMPLE_ACTION_GROUP)

static void
show_message (GtkWidget *widget, const char *heading, const char *message)
{
  cs_alert_show (widget, heading, message, _ ("_Close"), NULL);
}

static char *
dup_local_path (GtkWidget *widget, GFile *file)
{
  char *path = g_file_get_path (file);

  if (path == NULL)
    show_message (widget, _ ("Could Not Export"),
                  _ ("Choose a folder on this computer or on a mounted file system."));
  return path;
}

/* All levels of callers would be quadratic in the depth of the tree, so bottom-up stops at one. */
static CsTableExport *
new_export (const CsExporter *self, CsRow start)
{
  CsTableExport *export = g_new0 (CsTableExport, 1);
  const GPtrArray *columns = cs_column_set_get_columns (self->state->columns);

  export->view = g_object_ref (cs_cursor_get_view (self->state->cursor));
  export->columns = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (export->columns, g_object_ref (g_ptr_array_index (columns, i)));
  if (cs_page_state_get_comparison (self->state) != NULL)
    cs_table_export_name_compared_columns (export, cs_page_state_get_comparison (self->state));
  export->walk =
    (CsWalkOptions){ start, *cs_cursor_get_order (self->state->cursor), .max_depth = G_MAXUINT };
  if (cs_view_get_kind (cs_cursor_get_view (self->state->cursor)) == CS_VIEW_BOTTOM_UP)
    export->walk.max_depth = start == CS_ROOT_ROW ? 2 : 1;
  return export;
}

static void
stop_saving (CsExporter *self)
{
  cs_job_cancel (self->save_job);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (self->progress_dialog != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->progress_dialog, self);
      cs_alert_close (self->progress_dialog);
    }
  g_clear_object (&self->progress_dialog);
}

/* The dialog closes by itself. */
static void
cancel_cb (CsExporter *self)
{
  g_clear_object (&self->progress_dialog);
  stop_saving (self);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  CsExporter *self = user_data;

  if (self->progress_dialog == NULL)
    {
      self->progress_bar = gtk_progress_bar_new ();
      self->progress_dialog = g_object_ref (cs_alert_show (
        self->page, _ ("Exporting the Table"), NULL, _ ("_Cancel"), self->progress_bar));
      cs_follow (self->progress_dialog, "response", cancel_cb, self);
    }

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress_bar),
                                 cs_progress_get_fraction (cs_job_get_progress (self->save_job)));
  return G_SOURCE_CONTINUE;
}

static void
save_table (GtkWidget *page, GFile *file, GObject *exporter)
{
  CsExporter *self = CS_EXPORTER (exporter);
  char *path = dup_local_path (page, file);

  CsTableExport *export;

  if (path == NULL)
    return;

  stop_saving (self);
  export = new_export (self, cs_cursor_get_zoom (self->state->cursor));
  export->path = path;
  cs_job_start (self->save_job, export);

  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
}

static gpointer
save_worker (gconstpointer request, CsProgress *progress, GError **error)
{
  return GINT_TO_POINTER (cs_table_export_save (request, progress, error));
}

static void
saved_cb (gpointer owner, gpointer result, const GError *error)
{
  CsExporter *self = owner;

  stop_saving (self);
  if (error != NULL)
    show_message (self->page, _ ("Could Not Export"), error->message);
}

static void
free_copy (gpointer data)
{
  Copy *copy = data;

  g_free (copy->text);
  g_free (copy);
}

static gpointer
copy_worker (gconstpointer request, CsProgress *progress, GError **error)
{
  const CsTableExport *export = request;
  char *text = cs_table_export_dup_text (export, MAX_COPIED_ROWS, progress, error);
  Copy *copy;

  if (text == NULL)
    return NULL;

  copy = g_new (Copy, 1);
  copy->text = text;
  copy->omits_callers = export->walk.max_depth > 0 && cs_table_export_omits_rows (export);
  return copy;
}

static void
copied_cb (gpointer owner, gpointer result, const GError *error)
{
  const CsExporter *self = owner;
  Copy *copy = result;

  if (copy == NULL)
    {
      show_message (self->page, _ ("Could Not Copy"), error->message);
      return;
    }

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self->page), copy->text);
  if (copy->omits_callers)
    show_message (
      self->page, _ ("Copied the Direct Callers Only"),
      _ ("Their own callers were left out. To get those, select a caller and copy again."));
  free_copy (copy);
}

static const CsJobFuncs save_funcs = { save_worker, saved_cb, (GDestroyNotify) cs_table_export_free,
                                       NULL };
static const CsJobFuncs copy_funcs = { copy_worker, copied_cb,
                                       (GDestroyNotify) cs_table_export_free, free_copy };

static void
export_table_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsExporter *self = user_data;
  const char *title =
    cs_view_get_kind (cs_cursor_get_view (self->state->cursor)) == CS_VIEW_BOTTOM_UP
      ? _ ("Export Functions and Their Direct Callers as CSV, TSV or JSON")
      : _ ("Export as CSV, TSV or JSON");

  cs_file_dialog_save (self->page, title, _ ("table.csv"), save_table, G_OBJECT (self));
}

static void
copy_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsExporter *self = user_data;
  CsTableExport *export = new_export (self, cs_cursor_get_row (self->state->cursor));

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "copy-row"))
    export->walk.max_depth = 0;
  cs_job_start (self->copy_job, export);
}

static void
stop_jobs (CsExporter *self)
{
  stop_saving (self);
  cs_job_cancel (self->copy_job);
}

static void
cs_exporter_finalize (GObject *object)
{
  CsExporter *self = CS_EXPORTER (object);

  stop_jobs (self);
  g_object_unref (self->save_job);
  g_object_unref (self->copy_job);
  g_object_unref (self->state);

  G_OBJECT_CLASS (cs_exporter_parent_class)->finalize (object);
}

static void
cs_exporter_class_init (CsExporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_exporter_finalize;
}

static void
cs_exporter_init (CsExporter *self)
{
  static const GActionEntry actions[] = {
    { .name = "export-table", .activate = export_table_cb },
    { .name = "copy-row", .activate = copy_cb },
    { .name = "copy-subtree", .activate = copy_cb },
  };

  self->save_job = cs_job_new (&save_funcs, self);
  self->copy_job = cs_job_new (&copy_funcs, self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
cs_export_add_actions (GtkWidget *page, CsPageState *state)
{
  g_autoptr (CsExporter) self = g_object_new (cs_exporter_get_type (), NULL);

  self->page = page;
  self->state = g_object_ref (state);
  gtk_widget_insert_action_group (page, "page", G_ACTION_GROUP (self));
  cs_follow (page, "unrealize", stop_jobs, self);
}

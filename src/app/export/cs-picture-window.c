#include "config.h"

#include "app/export/cs-picture-window.h"

#include <glib/gi18n.h>

#include "app/export/cs-picture-export.h"
#include "app/export/cs-picture-row.h"
#include "app/state/cs-job.h"
#include "app/widgets/cs-file-dialog.h"
#include "app/widgets/cs-pane.h"
#include "report/charts/cs-chart-export.h"

/* About twice what the dialog shows, which suits screens of either density. */
#define PREVIEW_LENGTH 1440
#define MAX_NAME_LENGTH 60
#define MAX_WIDTH 1240
#define MAX_HEIGHT 780
#define PARENT_MARGIN 40

struct _CsPictureWindow
{
  AdwWindow parent_instance;

  CsChart *chart;
  CsPictureOffer offer;
  CsPictureOptions options; /* the latest without an error */
  GSettings *settings;
  CsJob *preview_job;
  CsJob *save_job;

  CsPictureRow *rows[CS_N_PICTURE_FIELDS];
  AdwComboRow *format_row;
  GtkWidget *x_group;
  GtkWidget *y_group;
  GtkPicture *preview;
  GtkSpinner *spinner;
  GtkLabel *failure_label;
};

typedef struct
{
  CsChart *chart;
  CsPictureOptions options;
  char *path; /* NULL for a preview */
} Request;

/* In the order of the format row. */
static const char *const endings[] = { "pdf", "svg", "png", "jpg" };

G_DEFINE_FINAL_TYPE (CsPictureWindow, cs_picture_window, ADW_TYPE_WINDOW)

static Request *
new_request (const CsPictureWindow *self, const char *path)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_object_ref (self->chart), cs_picture_options_copy (&self->options),
                        g_strdup (path) };
  return request;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->chart);
  cs_picture_options_clear (&request->options);
  g_free (request->path);
  g_free (request);
}

static gpointer
draw_preview (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  g_autoptr (CsChart) chart = cs_chart_adapt (request->chart, &request->options, progress, error);
  g_autoptr (GBytes) pixels = NULL;
  cairo_surface_t *image;
  gsize stride;
  int height;

  if (chart == NULL)
    return NULL;

  image = cs_chart_draw_preview (chart, &request->options, PREVIEW_LENGTH);
  stride = cairo_image_surface_get_stride (image);
  height = cairo_image_surface_get_height (image);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (image), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, image);
  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 pixels, stride);
}

static void
preview_drawn_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPictureWindow *self = owner;
  g_autoptr (GdkTexture) texture = result;

  gtk_picture_set_paintable (self->preview, GDK_PAINTABLE (texture));
  if (error != NULL)
    cs_label_show (self->failure_label, error->message);
}

static gpointer
write_picture (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return GINT_TO_POINTER (
    cs_picture_export_save (request->chart, request->path, &request->options, progress, error));
}

/* The pictures of one paper are alike in these. */
static void
remember_choices (CsPictureWindow *self)
{
  g_autofree char *size = g_strdup_printf ("%dx%d", self->options.width, self->options.height);

  g_settings_set_string (self->settings, "picture-format",
                         endings[adw_combo_row_get_selected (self->format_row)]);
  g_settings_set_string (self->settings, "picture-size", size);
  g_settings_set_uint (self->settings, "picture-text-size", self->options.text_size);
}

static void
recall_choices (CsPictureWindow *self)
{
  g_autofree char *format = g_settings_get_string (self->settings, "picture-format");
  g_autofree char *size = g_settings_get_string (self->settings, "picture-size");
  g_autofree char *text_size =
    g_strdup_printf ("%u", g_settings_get_uint (self->settings, "picture-text-size"));

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_equal (format, endings[i]))
      adw_combo_row_set_selected (self->format_row, i);
  cs_picture_row_set_text (self->rows[CS_PICTURE_SIZE], size);
  cs_picture_row_set_text (self->rows[CS_PICTURE_TEXT_SIZE], text_size);
}

static void
written_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPictureWindow *self = owner;

  if (error != NULL)
    {
      cs_label_show (self->failure_label, error->message);
      return;
    }
  remember_choices (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
show_activity (CsPictureWindow *self)
{
  gtk_spinner_set_spinning (self->spinner,
                            cs_job_is_busy (self->preview_job) || cs_job_is_busy (self->save_job));
}

/* Shows each error in its row, and returns whether there is none. */
static gboolean
read_rows (CsPictureWindow *self, CsPictureOptions *options)
{
  g_autoptr (GError) conflict = NULL;
  CsPictureField bad_field;
  gboolean are_right = TRUE;

  for (CsPictureField field = 0; field < CS_N_PICTURE_FIELDS; field++)
    {
      g_autofree char *text = cs_picture_row_dup_text (self->rows[field]);
      g_autoptr (GError) error = NULL;

      if (text != NULL && (self->offer.fields & CS_FIELD (field)) != 0)
        are_right &= cs_picture_options_set (options, field, text, &error);
      cs_picture_row_show_error (self->rows[field], error);
    }

  if (cs_picture_options_check (options, &self->offer, &bad_field, &conflict))
    return are_right;
  cs_picture_row_show_error (self->rows[bad_field], conflict);
  return FALSE;
}

static void
update (CsPictureWindow *self)
{
  g_auto (CsPictureOptions) options = CS_DEFAULT_PICTURE_OPTIONS;
  const gboolean are_right = read_rows (self, &options);

  cs_label_show (self->failure_label, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "picture.export", are_right);

  /* An earlier picture must not pass for that of the present options. */
  gtk_widget_set_opacity (GTK_WIDGET (self->preview), are_right ? 1 : 0.3);
  if (!are_right)
    return;

  cs_picture_options_clear (&self->options);
  self->options = cs_picture_options_copy (&options);
  cs_job_start (self->preview_job, new_request (self, NULL));
}

void
cs_picture_window_save (CsPictureWindow *self, GFile *file)
{
  g_autofree char *path = g_file_get_path (file);

  if (path != NULL)
    cs_job_start (self->save_job, new_request (self, path));
  else
    cs_label_show (self->failure_label,
                   _ ("Choose a folder on this computer or on a mounted file system."));
}

static void
file_chosen_cb (GtkWidget *self, GFile *file, GObject *chart)
{
  cs_picture_window_save (CS_PICTURE_WINDOW (self), file);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsPictureWindow *self = CS_PICTURE_WINDOW (widget);
  g_autofree char *title = *self->options.title != '\0' ? g_strdup (self->options.title)
                                                        : cs_chart_dup_label (self->chart);
  g_autofree char *stem =
    g_utf8_substring (title, 0, MIN (g_utf8_strlen (title, -1), MAX_NAME_LENGTH));
  g_autofree char *file_name =
    g_strconcat (g_strdelimit (stem, "/", '-'), ".",
                 endings[adw_combo_row_get_selected (self->format_row)], NULL);

  if (!cs_job_is_busy (self->save_job))
    cs_file_dialog_save (widget, _ ("Export Picture"), file_name, file_chosen_cb,
                         G_OBJECT (self->chart));
}

/* The file dialog may hold the window for a while after it has closed. */
static void
cs_picture_window_unrealize (GtkWidget *widget)
{
  cs_job_cancel (CS_PICTURE_WINDOW (widget)->preview_job);
  cs_job_cancel (CS_PICTURE_WINDOW (widget)->save_job);

  GTK_WIDGET_CLASS (cs_picture_window_parent_class)->unrealize (widget);
}

static void
cs_picture_window_finalize (GObject *object)
{
  CsPictureWindow *self = CS_PICTURE_WINDOW (object);

  g_object_unref (self->preview_job);
  g_object_unref (self->save_job);
  g_object_unref (self->settings);
  g_clear_object (&self->chart);
  cs_picture_options_clear (&self->options);

  G_OBJECT_CLASS (cs_picture_window_parent_class)->finalize (object);
}

static void
cs_picture_window_class_init (CsPictureWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_picture_window_finalize;
  widget_class->unrealize = cs_picture_window_unrealize;

  gtk_widget_class_install_action (widget_class, "picture.export", NULL, export_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "picture.export",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (CS_TYPE_PICTURE_ROW);
  cs_class_set_template (klass, "export/cs-picture-window.ui");
  for (CsPictureField field = 0; field < CS_N_PICTURE_FIELDS; field++)
    gtk_widget_class_bind_template_child_full (
      widget_class, cs_picture_field_get_name (field), FALSE,
      (gssize) (offsetof (CsPictureWindow, rows) + field * sizeof (CsPictureRow *)));
  gtk_widget_class_bind_template_child (widget_class, CsPictureWindow, format_row);
  gtk_widget_class_bind_template_child (widget_class, CsPictureWindow, x_group);
  gtk_widget_class_bind_template_child (widget_class, CsPictureWindow, y_group);
  gtk_widget_class_bind_template_child (widget_class, CsPictureWindow, preview);
  gtk_widget_class_bind_template_child (widget_class, CsPictureWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, CsPictureWindow, failure_label);
}

static void
cs_picture_window_init (CsPictureWindow *self)
{
  static const CsJobFuncs previewing = { draw_preview, preview_drawn_cb, free_request,
                                         g_object_unref };
  static const CsJobFuncs saving = { write_picture, written_cb, free_request, NULL };

  self->settings = g_settings_new (APPLICATION_ID);
  self->preview_job = cs_job_new (&previewing, self);
  self->save_job = cs_job_new (&saving, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_follow (self->preview_job, "notify::busy", show_activity, self);
  cs_follow (self->save_job, "notify::busy", show_activity, self);
}

static void
fill_rows (CsPictureWindow *self)
{
  const CsPictureOffer *offer = &self->offer;
  g_autofree char *title = cs_chart_dup_label (self->chart);
  g_autofree char *n_bins = offer->n_bins > 0 ? g_strdup_printf ("%u", offer->n_bins) : NULL;

  recall_choices (self);
  cs_picture_row_set_text (self->rows[CS_PICTURE_TITLE], title);
  cs_picture_row_set_text (self->rows[CS_PICTURE_X_LABEL], offer->x.label);
  cs_picture_row_set_text (self->rows[CS_PICTURE_Y_LABEL], offer->y.label);
  cs_picture_row_set_text (self->rows[CS_PICTURE_BINS], n_bins);
  cs_picture_row_add_unit (self->rows[CS_PICTURE_TEXT_SIZE], "%");
  cs_picture_row_add_unit (self->rows[CS_PICTURE_X_MIN], cs_unit_get_symbol (offer->x.unit));
  cs_picture_row_add_unit (self->rows[CS_PICTURE_X_MAX], cs_unit_get_symbol (offer->x.unit));
  cs_picture_row_add_unit (self->rows[CS_PICTURE_Y_MIN], cs_unit_get_symbol (offer->y.unit));
  cs_picture_row_add_unit (self->rows[CS_PICTURE_Y_MAX], cs_unit_get_symbol (offer->y.unit));

  gtk_widget_set_visible (self->x_group, (offer->fields & CS_FIELD (CS_PICTURE_X_LABEL)) != 0);
  gtk_widget_set_visible (self->y_group, (offer->fields & CS_FIELD (CS_PICTURE_Y_LABEL)) != 0);
  for (CsPictureField field = 0; field < CS_N_PICTURE_FIELDS; field++)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->rows[field]),
                              (offer->fields & CS_FIELD (field)) != 0);
      cs_follow (self->rows[field], "changed", update, self);
    }
}

CsPictureWindow *
cs_picture_window_present (GtkWidget *parent, CsChart *chart)
{
  GtkRoot *root = gtk_widget_get_root (parent);
  const int width = gtk_widget_get_width (GTK_WIDGET (root)) - PARENT_MARGIN;
  const int height = gtk_widget_get_height (GTK_WIDGET (root)) - PARENT_MARGIN;
  CsPictureWindow *self = g_object_new (CS_TYPE_PICTURE_WINDOW, "transient-for", root,
                                        "default-width", CLAMP (width, -1, MAX_WIDTH),
                                        "default-height", CLAMP (height, -1, MAX_HEIGHT), NULL);

  self->chart = g_object_ref (chart);
  self->offer = cs_chart_get_offer (chart);
  fill_rows (self);
  update (self);

  /* This selects the title, so that typing replaces it. */
  gtk_widget_grab_focus (GTK_WIDGET (self->rows[CS_PICTURE_TITLE]));
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

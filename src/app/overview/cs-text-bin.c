#include <adwaita.h>

/* Holds text that wraps. Boxes and viewports ask for the width that fits their height, which a
 * label finds by wrapping again and again. This answers with the width for any height. */
G_DECLARE_FINAL_TYPE (CsTextBin, cs_text_bin, CS, TEXT_BIN, AdwBin)

struct _CsTextBin
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsTextBin, cs_text_bin, ADW_TYPE_BIN)

static GtkSizeRequestMode
get_request_mode (GtkWidget *self)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *self,
         GtkOrientation orientation,
         int for_size,
         int *minimum,
         int *natural,
         int *minimum_baseline,
         int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (self), orientation,
                      orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural,
                      NULL, NULL);
}

static void
allocate (GtkWidget *self, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (self), width, height, baseline, NULL);
}

static void
cs_text_bin_class_init (CsTextBinClass *klass)
{
  GTK_WIDGET_CLASS (klass)->get_request_mode = get_request_mode;
  GTK_WIDGET_CLASS (klass)->measure = measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = allocate;
}

static void
cs_text_bin_init (CsTextBin *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
}

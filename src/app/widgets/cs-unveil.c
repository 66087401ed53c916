#include "app/widgets/cs-unveil.h"

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  guint *n_frames = user_data;

  if ((*n_frames)-- > 0)
    return G_SOURCE_CONTINUE;

  gtk_widget_set_opacity (widget, 1);
  return G_SOURCE_REMOVE;
}

void
cs_widget_unveil_after (gpointer widget, guint n_frames)
{
  gtk_widget_set_opacity (widget, 0);
  gtk_widget_add_tick_callback (widget, tick_cb, g_memdup2 (&n_frames, sizeof n_frames), g_free);
}

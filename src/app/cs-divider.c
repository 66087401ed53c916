#include "config.h"

#include "app/cs-divider.h"

#include <math.h>

typedef struct
{
  GSettings *settings;
  const char *key;
  int position; /* as it was placed or stored; negative before that */
} Divider;

static int
get_size (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned),
                              gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

static void
allocated_cb (GtkPaned *paned, GParamSpec *property, Divider *self)
{
  int least, most;

  if (self->position >= 0 || get_size (paned) == 0)
    return;

  g_object_get (paned, "min-position", &least, "max-position", &most, NULL);
  self->position =
    (int) round (g_settings_get_double (self->settings, self->key) * get_size (paned));
  self->position = CLAMP (self->position, least, most);
  gtk_paned_set_position (paned, self->position);
}

static void
unmapped_cb (GtkPaned *paned, Divider *self)
{
  const int position = gtk_paned_get_position (paned);
  int most;

  if (self->position < 0 || position == self->position || get_size (paned) == 0)
    return;

  g_object_get (paned, "max-position", &most, NULL);
  self->position = position;
  g_settings_set_double (self->settings, self->key,
                         position < most ? MIN ((double) position / get_size (paned), 1) : 1);
}

static void
free_divider (gpointer divider)
{
  g_object_unref (((Divider *) divider)->settings);
  g_free (divider);
}

void
cs_divider_remember (GtkPaned *paned, const char *key)
{
  Divider *self = g_new (Divider, 1);

  *self = (Divider){ g_settings_new (APPLICATION_ID), key, -1 };
  g_object_set_data_full (G_OBJECT (paned), key, self, free_divider);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (allocated_cb), self);
  g_signal_connect (paned, "unmap", G_CALLBACK (unmapped_cb), self);
}

#include "config.h"

#include "app/widgets/cs-divider.h"

#include <math.h>

#define DATA_KEY "cs-divider"

/* Of a narrow paned, which cannot keep all the room for its start child. */
#define MOST_START_SHARE 0.55

/* All that makes a paned move its divider by itself. */
typedef struct
{
  int size;
  int least;
  int most;
} Room;

typedef struct
{
  GSettings *settings;
  const char *key;
  gboolean is_end_size; /* the setting is that, and not a share */
  int start_room;

  gboolean is_placed;
  CsSmallChild small_child;
  Room room;
  int position;
  GVariant *moved_to; /* the setting's value after the last move, until it is stored */
} Divider;

static Room
get_room (GtkPaned *paned)
{
  Room room = { gtk_widget_get_size (GTK_WIDGET (paned),
                                     gtk_orientable_get_orientation (GTK_ORIENTABLE (paned))) };

  g_object_get (paned, "min-position", &room.least, "max-position", &room.most, NULL);
  return room;
}

static int
read_position (const Divider *self)
{
  const int size = self->room.size;
  const int start_room = MIN (self->start_room, (int) (size * MOST_START_SHARE));
  int end_size;

  if (!self->is_end_size)
    return (int) round (g_settings_get_double (self->settings, self->key) * size);

  end_size = self->moved_to != NULL ? g_variant_get_int32 (self->moved_to)
                                    : g_settings_get_int (self->settings, self->key);
  return size - MAX (1, MIN (end_size, size - start_room));
}

static GVariant *
new_setting (const Divider *self)
{
  const Room *room = &self->room;

  if (self->is_end_size)
    return g_variant_new_int32 (room->size - self->position);
  return g_variant_new_double (self->position < room->most ? (double) self->position / room->size
                                                           : 1);
}

/* A drag would otherwise write the settings at every step. */
static void
store (Divider *self)
{
  g_autoptr (GVariant) value = g_steal_pointer (&self->moved_to);

  if (value != NULL)
    g_settings_set_value (self->settings, self->key, value);
}

/* A paned does not say who moved its divider. But it changes its limits before it tells of a move
 * of its own, so one within the same room is the user's, by pointer or by key. */
static void
follow (Divider *self, GParamSpec *property, GtkPaned *paned)
{
  const Room room = get_room (paned);
  const int position = gtk_paned_get_position (paned);
  const gboolean is_moved = position != self->position && room.size == self->room.size
                            && room.least == self->room.least && room.most == self->room.most;

  if (self->small_child != CS_SMALL_CHILD_NONE || room.size == 0)
    return;

  /* A size in pixels holds when the window is resized, as far as there is room. */
  if (self->is_end_size && room.size != self->room.size)
    self->is_placed = FALSE;

  self->room = room;
  self->position = position;
  if (!self->is_placed)
    {
      const int stored = read_position (self);

      self->is_placed = TRUE;
      self->position = CLAMP (stored, room.least, room.most);
      gtk_paned_set_position (paned, self->position);
    }
  else if (is_moved)
    {
      g_clear_pointer (&self->moved_to, g_variant_unref);
      self->moved_to = g_variant_ref_sink (new_setting (self));
    }
}

static void
free_divider (gpointer data)
{
  Divider *self = data;

  g_clear_pointer (&self->moved_to, g_variant_unref);
  g_object_unref (self->settings);
  g_free (self);
}

/* The divider can be placed only once the paned knows its size, which its limits are news of. */
static Divider *
attach (GtkPaned *paned, const char *key)
{
  Divider *self = g_new (Divider, 1);

  *self = (Divider){ g_settings_new (APPLICATION_ID), key };
  g_object_set_data_full (G_OBJECT (paned), DATA_KEY, self, free_divider);
  g_signal_connect_swapped (paned, "notify::min-position", G_CALLBACK (follow), self);
  g_signal_connect_swapped (paned, "notify::max-position", G_CALLBACK (follow), self);
  g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (follow), self);
  g_signal_connect_swapped (paned, "unmap", G_CALLBACK (store), self);
  return self;
}

void
cs_divider_remember (GtkPaned *paned, const char *key)
{
  attach (paned, key);
}

void
cs_divider_remember_end_size (GtkPaned *paned, const char *key, int start_room)
{
  Divider *self = attach (paned, key);

  self->is_end_size = TRUE;
  self->start_room = start_room;

  /* The first frame is laid out before the size is known. */
  gtk_paned_set_position (paned, start_room);
}

void
cs_divider_set_small_child (GtkPaned *paned, CsSmallChild child)
{
  Divider *self = g_object_get_data (G_OBJECT (paned), DATA_KEY);

  if (child == self->small_child)
    return;

  store (self);
  self->small_child = child;
  self->is_placed = FALSE;
  gtk_paned_set_resize_start_child (paned, child != CS_SMALL_CHILD_START);
  gtk_paned_set_resize_end_child (paned, child != CS_SMALL_CHILD_END);
  if (child != CS_SMALL_CHILD_NONE)
    gtk_paned_set_position (paned, -1);
  else
    follow (self, NULL, paned);
}

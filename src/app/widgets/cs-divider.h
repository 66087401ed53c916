#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Places the divider by the start child's share in the setting @key, a static string, and stores it
 * there when the user has moved it. Left alone, it would move with the content of its panes. */
void cs_divider_remember (GtkPaned *paned, const char *key);

/* Likewise by the end child's size in pixels, as far as that leaves @start_room to the other. */
void cs_divider_remember_end_size (GtkPaned *paned, const char *key, int start_room);

typedef enum
{
  CS_SMALL_CHILD_NONE,
  CS_SMALL_CHILD_START,
  CS_SMALL_CHILD_END,
} CsSmallChild;

/* Keeps @child at its least size, and stores no move meanwhile. After that, the remembered divider
 * goes back to its place. */
void cs_divider_set_small_child (GtkPaned *paned, CsSmallChild child);

G_END_DECLS

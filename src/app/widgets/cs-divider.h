#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Places the divider by the start child's share in the setting @key, a static string, and stores it
 * there when the user moves it. Otherwise it would move with the content of its panes. */
void cs_divider_remember (GtkPaned *paned, const char *key);

/* The same by the end child's size in pixels, as long as that leaves @start_room for the other. */
void cs_divider_remember_end_size (GtkPaned *paned, const char *key, int start_room);

typedef enum
{
  CS_SMALL_CHILD_NONE,
  CS_SMALL_CHILD_START,
  CS_SMALL_CHILD_END,
} CsSmallChild;

/* Keeps @child at its minimum size, and stores no moves meanwhile. Afterwards, the divider returns
 * to its remembered place. */
void cs_divider_set_small_child (GtkPaned *paned, CsSmallChild child);

G_END_DECLS

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Places the divider by the start child's share in the setting @key, a static string, and stores it
 * there when the user has moved it. Left alone, it would move with the content of its panes. */
void cs_divider_remember (GtkPaned *paned, const char *key);

G_END_DECLS

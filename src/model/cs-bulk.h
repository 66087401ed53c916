#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Helpers for work on millions of rows. */

/* As g_new0(), asking for huge pages: touching small ones for the first time takes longer than
 * filling them. */
#define cs_bulk_new0(type, count) ((type *) cs_bulk_alloc0 ((count), sizeof (type)))

gpointer cs_bulk_alloc0 (gsize count, gsize size);

typedef gboolean (*CsPartFunc) (guint part, guint n_parts, gpointer user_data, GError **error);

/* How many parts are worth making of @n_items small pieces of work; at least 1. */
guint cs_bulk_count_parts (guint64 n_items);

/* Runs the parts side by side and waits for them. The error is that of the first part to have one.
 */
gboolean cs_bulk_run (guint n_parts, CsPartFunc func, gpointer user_data, GError **error);

G_END_DECLS

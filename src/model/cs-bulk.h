#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Helpers for work on millions of rows. */

/* Like g_new0(), but asks for huge pages: touching small pages for the first time takes longer than
 * filling them. */
#define cs_bulk_new0(type, count) ((type *) cs_bulk_alloc0 ((count), sizeof (type)))

gpointer cs_bulk_alloc0 (gsize count, gsize size);

typedef gboolean (*CsPartFunc) (guint part, guint n_parts, gpointer user_data, GError **error);

/* How many parallel parts to split @n_items small pieces of work into; at least 1. */
guint cs_bulk_count_parts (guint64 n_items);

/* Runs the parts in parallel and waits for them. Reports the error of the first part that has
 * one. */
gboolean cs_bulk_run (guint n_parts, CsPartFunc func, gpointer user_data, GError **error);

G_END_DECLS

#pragma once

#include "rpc/cs-frame.h"

G_BEGIN_DECLS

/* Packs large arrays as GVariants of the type "ay". All GVariants that are returned are
 * floating. */

/* Stores the first byte of every element, then the second, and so on. Numbers of one kind have most
 * of their bytes in common, so this compresses far better than the array would. */
GVariant *cs_pack (gconstpointer elements, gsize count, gsize element_size);
GVariant *cs_pack_array (const GArray *array);

/* These fail unless @packed has exactly @count elements. */
gboolean cs_unpack_into (GVariant *packed,
                         gpointer elements,
                         gsize count,
                         gsize element_size,
                         GError **error);
gboolean cs_unpack_values (GVariant *packed, double *values, gsize count, GError **error);

/* Unpacks an array of any length. */
GArray *cs_unpack (GVariant *packed, guint element_size, GError **error);

/* Unpacks an array of guint32, each of which must be less than @limit. */
GArray *cs_unpack_indices (GVariant *packed, guint32 limit, GError **error);

/* Makes an "s" from any bytes; NULL is empty. */
GVariant *cs_pack_text (const char *text);

/* The texts in an "ay", each of which ends in a NUL. They belong to @packed. */
GPtrArray *cs_unpack_texts (GVariant *packed);

G_END_DECLS

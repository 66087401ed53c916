#include "rpc/cs-packing.h"

#include <math.h>
#include <string.h>

GVariant *
cs_pack (gconstpointer elements, gsize count, gsize element_size)
{
  guint8 *bytes = g_malloc_n (count, element_size);

  for (gsize byte = 0; byte < element_size; byte++)
    for (gsize i = 0; i < count; i++)
      bytes[byte * count + i] = ((const guint8 *) elements)[i * element_size + byte];
  return g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, bytes, count * element_size, TRUE,
                                  g_free, bytes);
}

GVariant *
cs_pack_array (const GArray *array)
{
  return cs_pack (array->data, array->len, g_array_get_element_size ((GArray *) array));
}

gboolean
cs_unpack_into (GVariant *packed,
                gpointer elements,
                gsize count,
                gsize element_size,
                GError **error)
{
  const guint8 *bytes = g_variant_get_data (packed);

  if (g_variant_get_size (packed) != count * element_size)
    return cs_fail_as_malformed (error);

  for (gsize byte = 0; byte < element_size; byte++)
    for (gsize i = 0; i < count; i++)
      ((guint8 *) elements)[i * element_size + byte] = bytes[byte * count + i];
  return TRUE;
}

gboolean
cs_unpack_values (GVariant *packed, double *values, gsize count, GError **error)
{
  if (!cs_unpack_into (packed, values, count, sizeof *values, error))
    return FALSE;

  for (gsize i = 0; i < count; i++)
    values[i] = isfinite (values[i]) ? values[i] : NAN;
  return TRUE;
}

GArray *
cs_unpack (GVariant *packed, guint element_size, GError **error)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_size (array, g_variant_get_size (packed) / element_size);
  return cs_unpack_into (packed, array->data, array->len, element_size, error)
           ? g_steal_pointer (&array)
           : NULL;
}

GArray *
cs_unpack_indices (GVariant *packed, guint32 limit, GError **error)
{
  g_autoptr (GArray) indices = cs_unpack (packed, sizeof (guint32), error);

  for (guint i = 0; indices != NULL && i < indices->len; i++)
    if (g_array_index (indices, guint32, i) >= limit)
      {
        cs_fail_as_malformed (error);
        return NULL;
      }
  return g_steal_pointer (&indices);
}

GVariant *
cs_pack_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text != NULL ? text : "", -1));
}

GPtrArray *
cs_unpack_texts (GVariant *packed)
{
  GPtrArray *texts = g_ptr_array_new ();
  const char *text = g_variant_get_data (packed);
  gsize n_left = g_variant_get_size (packed);

  for (gsize length; n_left > 0 && (length = strnlen (text, n_left)) < n_left; text += length + 1)
    {
      g_ptr_array_add (texts, (gpointer) text);
      n_left -= length + 1;
    }
  return texts;
}

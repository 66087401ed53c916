#include "measure/symbols/cs-address-ranges.h"

#include "model/cs-compare.h"

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const CsAddressRange *first = a;
  const CsAddressRange *second = b;

  return CS_COMPARE (first->start, second->start);
}

void
cs_address_ranges_sort (GArray *ranges)
{
  g_array_sort (ranges, compare_starts);
}

static guint64 *
get_start (GArray *ranges, gsize position)
{
  return (guint64 *) (ranges->data + position * g_array_get_element_size (ranges));
}

gpointer
cs_address_ranges_find (GArray *ranges, guint64 address)
{
  gsize low = 0;
  gsize high = ranges->len;

  while (low < high)
    {
      const gsize middle = (low + high) / 2;

      if (*get_start (ranges, middle) <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? get_start (ranges, low - 1) : NULL;
}

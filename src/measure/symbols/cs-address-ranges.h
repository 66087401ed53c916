#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Arrays of records that begin with one of these say what lies at an address. */
typedef struct
{
  guint64 start;
  guint64 end;
} CsAddressRange;

/* Records that start together keep their order. */
void cs_address_ranges_sort (GArray *ranges);

/* The last one that starts at or before @address, which may end before it; NULL if none does.
 * Only starts are read, so the records may also begin with a lone address. */
gpointer cs_address_ranges_find (GArray *ranges, guint64 address);

G_END_DECLS

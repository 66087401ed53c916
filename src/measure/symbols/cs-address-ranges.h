#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A range of addresses. Arrays of records that begin with one map addresses to what lies there. */
typedef struct
{
  guint64 start;
  guint64 end;
} CsAddressRange;

/* Sorts the records by their start. Those with equal starts keep their order. */
void cs_address_ranges_sort (GArray *ranges);

/* The last record that starts at or before @address, which may also end before it; NULL if there is
 * none. Only starts are read, so the records may also begin with a single address. */
gpointer cs_address_ranges_find (GArray *ranges, guint64 address);

G_END_DECLS

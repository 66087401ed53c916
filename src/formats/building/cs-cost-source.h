#pragma once

#include "formats/building/cs-column-info.h"

G_BEGIN_DECLS

/* A row's own cost on one thread, or a reading that cannot be added up. */
typedef struct
{
  CsRow row;
  guint32 slot;
  double value;
} CsOwnCost;

typedef struct
{
  GArray *costs; /* of CsOwnCost */
  gboolean is_additive;
  GArray *callers; /* of CsRow: rows whose callees are elsewhere, and so have no inclusive cost */
} CsCostColumn;

/* The values of a profile that is small enough to keep in memory, with inputs as for CsColumnInfo.
 * A reading applies only to its own row, and only if the row has no other. */
#define CS_TYPE_COST_SOURCE (cs_cost_source_get_type ())
G_DECLARE_FINAL_TYPE (CsCostSource, cs_cost_source, CS, COST_SOURCE, GObject)

/* @columns is an array of CsCostColumn, whose costs are in order of slot. The slots of @threads
 * count from 0. */
CsCostSource *cs_cost_source_new (CsTree *tree, GArray *columns, CsThreadList *threads);

G_END_DECLS

#pragma once

#include "analysis/groups/cs-groups.h"

G_BEGIN_DECLS

/* All the lines of a trace by their time in something, longest first. Lines that tie stay in the
 * trace's order. It is immutable. */
typedef struct
{
  char *name;        /* of that something, fit to print; NULL if they go by group */
  CsTimeRange range; /* in which they were measured */
  gint64 *times;     /* by line */
  guint *places;     /* by line, from 0 */
} CsLineOrder;

/* Takes @times. */
CsLineOrder *cs_line_order_new (const char *name, CsTimeRange range, gint64 *times, guint n_lines);

/* The lines of each group together, the smallest group first. */
CsLineOrder *
cs_line_order_new_by_group (const CsThreadList *lines, CsTimeRange range, const CsGroups *groups);
CsLineOrder *cs_line_order_ref (CsLineOrder *self);
void cs_line_order_unref (CsLineOrder *self);

/* NULL stands for the trace's own order. */
static inline guint
cs_line_order_get_place (const CsLineOrder *self, guint line)
{
  return self != NULL ? self->places[line] : line;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLineOrder, cs_line_order_unref)

G_END_DECLS

#pragma once

#include "formats/cube/cs-cube-anchor.h"

G_BEGIN_DECLS

/* How the threads' values combine into a context's value. */
typedef enum
{
  CS_CUBE_SUM,
  CS_CUBE_MINIMUM,
  CS_CUBE_MAXIMUM,
} CsCubeCombination;

typedef struct
{
  const char *name;
  guint size;
  gboolean is_real;
  gboolean is_signed;
  CsCubeCombination combination;
} CsCubeType;

/* The type called @name, or NULL unless its values are single numbers. */
const CsCubeType *cs_cube_find_type (const char *name);

/* The stored values of one metric: a row for some of the contexts, with a value for each thread.
 * Any thread may read them. */
typedef struct _CsCubeRows CsCubeRows;

/* Opens the rows, and reads their index. Without an index, there are no rows. */
CsCubeRows *cs_cube_rows_open (GHashTable *members,
                               const CsCubeAnchor *anchor,
                               const CsCubeMetric *metric,
                               GError **error);
void cs_cube_rows_free (CsCubeRows *self);

gboolean cs_cube_rows_are_inclusive (const CsCubeRows *self);
gboolean cs_cube_rows_are_whole_numbers (const CsCubeRows *self);
gboolean cs_cube_rows_are_packed (const CsCubeRows *self);
guint cs_cube_rows_get_length (const CsCubeRows *self);

/* The tree's row for the stored row at @position. */
CsRow cs_cube_rows_get_context (const CsCubeRows *self, guint position);

/* Reads the values of @count threads from the slot @first. */
gboolean cs_cube_rows_read (const CsCubeRows *self,
                            guint position,
                            guint first,
                            guint count,
                            double *values,
                            GError **error);

/* A copy of compressed rows in a temporary file, where a part of a row is quick to read. */
CsCubeRows *cs_cube_rows_unpack (const CsCubeRows *self, CsProgress *progress, GError **error);

/* Fails if the file has changed since it was opened. */
gboolean cs_cube_rows_check (const CsCubeRows *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCubeRows, cs_cube_rows_free)

G_END_DECLS

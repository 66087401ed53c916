#pragma once

#include "measure/database/cs-v4-writers.h"

G_BEGIN_DECLS

/* A block has the values of one profile in profile.db, or of one context in cct.db, followed by
 * their index. Each block ends on a multiple of this, so that it can be moved. */
#define CS_BLOCK_ALIGNMENT 4

typedef struct
{
  guint32 owner; /* the profile or the context */
  guint32 n_runs;
  guint64 n_values;
  guint64 values;
  guint64 index;
} CsV4Block;

/* One value. In profile.db its owner is a context, and in cct.db a profile. */
typedef struct
{
  guint32 owner;
  guint16 key;
  double value;
} CsV4Cell;

/* Moves the @blocks of all workers from their @scratch files, which it closes, into the file of
 * @type. The leader gets all blocks, in the order of their owners. @end gets the offset where they
 * end. It fails on all workers if @error is set on any. */
gboolean cs_v4_join_blocks (const CsV4Job *job,
                            CsV4FileType type,
                            CsV4Output *scratch,
                            GArray *blocks,
                            guint64 *end,
                            GError **error);

/* Writes cct.db from profile.db, which has the blocks of @profiles. @counts says how many values
 * those hold for each context. The leader gets the @summary, an array of CsV4Cell. */
gboolean cs_v4_write_contexts (const CsV4Job *job,
                               const CsV4Block *profiles,
                               gsize n_profiles,
                               const guint64 *counts,
                               GArray *summary,
                               GError **error);

G_END_DECLS

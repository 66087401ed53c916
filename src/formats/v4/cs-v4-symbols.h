#pragma once

#include "formats/v4/cs-v4-header.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A record in one of meta.db's tables, counted from 1. 0 stands for the unknown one. */
typedef guint32 CsV4Number;

/* Where meta.db lists its modules, files, functions and entry points. */
typedef struct
{
  CsV4Table modules;
  CsV4Table files;
  CsV4Table functions;
  CsV4Table entries;
} CsV4SymbolTables;

CsV4SymbolTables cs_v4_find_symbol_tables (CsReader *meta);

CsV4Number cs_v4_fail_as_unlisted (CsReader *meta);

/* The record that @pointer points to. */
static inline CsV4Number
cs_v4_find_record (CsReader *meta, const CsV4Table *table, guint64 pointer)
{
  const guint64 distance = pointer - table->offset;

  if (pointer == 0)
    return 0;

  /* Division is much quicker in 32 bits, and no real table is larger. */
  if (distance < MIN ((guint64) table->count * table->stride, G_MAXUINT32)
      && (guint32) distance % table->stride == 0)
    return (guint32) distance / table->stride + 1;
  return cs_v4_fail_as_unlisted (meta);
}

typedef struct
{
  CsV4Number module;
  guint64 offset;
} CsV4Instruction;

/* New rows of a tree that have no names yet. A row's file is still a CsV4Number. So is a function's
 * procedure, while that of an entry or instruction is a position in its table. */
typedef struct
{
  CsRow end; /* they follow the previous batch; CS_NO_ROW after the last one */
  GArray *instructions;
} CsV4Batch;

CsV4Batch *cs_v4_batch_new (void);
void cs_v4_batch_free (CsV4Batch *self);

/* Reads the tables into the tree's symbols, and names the rows of each batch as it arrives. */
gboolean cs_v4_name_rows (const CsTree *tree,
                          CsFile *meta,
                          const CsV4SymbolTables *tables,
                          GAsyncQueue *batches,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4Batch, cs_v4_batch_free)

G_END_DECLS

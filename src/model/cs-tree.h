#pragma once

#include "model/cs-symbols.h"

G_BEGIN_DECLS

/* A position in a tree or a view. */
typedef guint32 CsRow;

#define CS_ROOT_ROW ((CsRow) 0)
#define CS_NO_ROW ((CsRow) G_MAXUINT32)

/* For sorting an array of CsRow. */
int cs_row_compare (gconstpointer a, gconstpointer b);

/* A call tree as parallel arrays in pre-order: the subtree of a row is [row, end[row]), so its
 * first child is row + 1 and each child's next sibling is end[child].
 *
 * It grows by cs_tree_append() until cs_tree_finish(), and never changes after that. */
typedef struct
{
  CsSymbols *symbols;
  guint32 n_rows;
  guint32 capacity;

  CsRow *parent;
  CsRow *end;
  guint32 *id; /* as in the database */
  guint8 *kind;
  CsProcedureId *procedure; /* for a loop or line, the enclosing procedure */
  CsStringId *file;         /* the place of a loop or line; otherwise the call site */
  guint32 *line;
} CsTree;

typedef struct
{
  CsRow parent;
  guint32 id;
  CsKind kind;
  CsProcedureId procedure;
  CsStringId file;
  guint32 line;
} CsContext;

/* For hash tables of CsContext. The parent and the id are ignored. */
static inline guint
cs_context_hash (gconstpointer context)
{
  const CsContext *key = context;

  return key->procedure * 2654435761U + key->file * 40503U + key->line * 97U + key->kind;
}

static inline gboolean
cs_context_equal (gconstpointer a, gconstpointer b)
{
  const CsContext *first = a;
  const CsContext *second = b;

  return first->kind == second->kind && first->procedure == second->procedure
         && first->file == second->file && first->line == second->line;
}

/* A tree that holds only its root. @capacity is a guess at the number of rows. */
CsTree *cs_tree_new (CsSymbols *symbols, guint32 root_id, guint32 capacity);
CsTree *cs_tree_ref (CsTree *self);
void cs_tree_unref (CsTree *self);

/* Appends a row, whose parent must be the last row or one of its ancestors. */
CsRow cs_tree_append (CsTree *self, const CsContext *context);

/* Removes the rows whose @new_rows entry is CS_NO_ROW; their children move up. Every other entry
 * is set to that row's new position. The root must stay. */
void cs_tree_remove_rows (CsTree *self, CsRow *new_rows);

/* A copy that is not finished yet. */
CsTree *cs_tree_copy (const CsTree *self);

void cs_tree_finish (CsTree *self);

CsContext cs_tree_get_context (const CsTree *self, CsRow row);
CsScope cs_tree_get_scope (const CsTree *self, CsRow row);

/* The scope of a context that need not be a row, but uses this tree's symbols. */
CsScope cs_tree_describe (const CsTree *self, const CsContext *context);

/* The nearest ancestor that is not a loop or line; CS_NO_ROW for the root. */
CsRow cs_tree_find_caller (const CsTree *self, CsRow row);

/* The row with @id, or CS_NO_ROW. */
CsRow cs_tree_find_id (const CsTree *self, guint32 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTree, cs_tree_unref)

G_END_DECLS

#include "model/cs-tree.h"

#include "model/cs-bulk.h"
#include "model/cs-compare.h"

int
cs_row_compare (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (*(const CsRow *) a, *(const CsRow *) b);
}

static void
set_capacity (CsTree *self, guint32 capacity)
{
  self->capacity = capacity;
  self->parent = g_renew (CsRow, self->parent, capacity);
  self->id = g_renew (guint32, self->id, capacity);
  self->kind = g_renew (guint8, self->kind, capacity);
  self->procedure = g_renew (CsProcedureId, self->procedure, capacity);
  self->file = g_renew (CsStringId, self->file, capacity);
  self->line = g_renew (guint32, self->line, capacity);
}

static CsTree *
allocate (CsSymbols *symbols, guint32 capacity)
{
  CsTree *self = g_atomic_rc_box_new0 (CsTree);

  self->symbols = g_object_ref (symbols);
  self->capacity = MAX (capacity, 64);
  self->parent = cs_bulk_new0 (CsRow, self->capacity);
  self->id = cs_bulk_new0 (guint32, self->capacity);
  self->kind = cs_bulk_new0 (guint8, self->capacity);
  self->procedure = cs_bulk_new0 (CsProcedureId, self->capacity);
  self->file = cs_bulk_new0 (CsStringId, self->capacity);
  self->line = cs_bulk_new0 (guint32, self->capacity);
  return self;
}

CsTree *
cs_tree_new (CsSymbols *symbols, guint32 root_id, guint32 capacity)
{
  CsTree *self = allocate (symbols, capacity);
  const CsProcedure total = { .kind = CS_KIND_ROOT,
                              .name = cs_symbols_add_string (symbols, "Total") };
  const CsContext root = {
    .parent = CS_NO_ROW,
    .id = root_id,
    .kind = CS_KIND_ROOT,
    .procedure = cs_symbols_add_procedure (symbols, &total),
  };

  cs_tree_append (self, &root);
  return self;
}

CsTree *
cs_tree_ref (CsTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_tree (gpointer data)
{
  CsTree *self = data;

  g_object_unref (self->symbols);
  g_free (self->parent);
  g_free (self->end);
  g_free (self->id);
  g_free (self->kind);
  g_free (self->procedure);
  g_free (self->file);
  g_free (self->line);
}

void
cs_tree_unref (CsTree *self)
{
  g_atomic_rc_box_release_full (self, clear_tree);
}

CsRow
cs_tree_append (CsTree *self, const CsContext *context)
{
  const CsRow row = self->n_rows++;

  if (row == self->capacity)
    set_capacity (self, self->capacity + self->capacity / 2);

  self->parent[row] = context->parent;
  self->id[row] = context->id;
  self->kind[row] = context->kind;
  self->procedure[row] = context->procedure;
  self->file[row] = context->file;
  self->line[row] = context->line;
  return row;
}

void
cs_tree_remove_rows (CsTree *self, CsRow *new_rows)
{
  /* A removed row stands for its nearest remaining ancestor until its children have moved. */
  const CsRow removed = 1U << 31;
  const guint32 n_rows = self->n_rows;

  g_return_if_fail (self->end == NULL && n_rows < removed);

  self->n_rows = 1;
  new_rows[CS_ROOT_ROW] = CS_ROOT_ROW;
  for (CsRow row = 1; row < n_rows; row++)
    {
      CsContext context = cs_tree_get_context (self, row);

      context.parent = new_rows[context.parent] & ~removed;
      new_rows[row] =
        new_rows[row] == CS_NO_ROW ? context.parent | removed : cs_tree_append (self, &context);
    }

  for (CsRow row = 1; row < n_rows; row++)
    if (new_rows[row] & removed)
      new_rows[row] = CS_NO_ROW;
}

CsTree *
cs_tree_copy (const CsTree *self)
{
  CsTree *copy = allocate (self->symbols, self->n_rows);

  for (CsRow row = 0; row < self->n_rows; row++)
    {
      const CsContext context = cs_tree_get_context (self, row);

      cs_tree_append (copy, &context);
    }
  return copy;
}

void
cs_tree_finish (CsTree *self)
{
  g_return_if_fail (self->end == NULL);

  set_capacity (self, self->n_rows);
  self->end = cs_bulk_new0 (CsRow, self->n_rows);
  for (CsRow row = self->n_rows - 1; row > CS_ROOT_ROW; row--)
    {
      const CsRow parent = self->parent[row];

      self->end[row] = MAX (self->end[row], row + 1);
      self->end[parent] = MAX (self->end[parent], self->end[row]);
    }
  self->end[CS_ROOT_ROW] = self->n_rows;
}

CsContext
cs_tree_get_context (const CsTree *self, CsRow row)
{
  return (CsContext){ self->parent[row],    self->id[row],   self->kind[row],
                      self->procedure[row], self->file[row], self->line[row] };
}

CsScope
cs_tree_get_scope (const CsTree *self, CsRow row)
{
  const CsContext context = cs_tree_get_context (self, row);

  return cs_tree_describe (self, &context);
}

CsScope
cs_tree_describe (const CsTree *self, const CsContext *context)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (self->symbols, context->procedure);
  const char *place = cs_symbols_get_string (self->symbols, context->file);
  const gboolean is_statement = cs_kind_is_statement (context->kind);

  return (CsScope){
    .kind = context->kind,
    .procedure = cs_symbols_get_string (self->symbols, procedure->name),
    .module = cs_symbols_get_string (self->symbols, procedure->module),
    .file = is_statement ? place : cs_symbols_get_string (self->symbols, procedure->file),
    .line = is_statement ? context->line : procedure->line,
    .call_file = is_statement ? "" : place,
    .call_line = is_statement ? 0 : context->line,
    .symbols = self->symbols,
  };
}

CsRow
cs_tree_find_caller (const CsTree *self, CsRow row)
{
  do
    row = self->parent[row];
  while (row != CS_NO_ROW && cs_kind_is_statement (self->kind[row]));
  return row;
}

CsRow
cs_tree_find_id (const CsTree *self, guint32 id)
{
  for (CsRow row = 0; row < self->n_rows; row++)
    if (self->id[row] == id)
      return row;
  return CS_NO_ROW;
}

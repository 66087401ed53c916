#include "rpc/cs-tree-description.h"

#include <string.h>

/* The parts of a description. Parents and ids are differences, which are mostly small. */
enum
{
  STRINGS,
  PROCEDURES,
  SIGNATURES,
  PARENTS,
  IDS,
  KINDS,
  ROW_PROCEDURES,
  FILES,
  LINES,
  N_PARTS,
};

typedef struct
{
  CsProcedureId procedure;
  CsSignature names;
} Signature;

G_STATIC_ASSERT (sizeof (CsProcedure) == 6 * sizeof (guint32));

static void
describe_symbols (const CsSymbols *symbols, GVariant **parts)
{
  g_autoptr (GArray) strings = g_array_new (FALSE, FALSE, 1);
  g_autoptr (GArray) procedures = g_array_new (FALSE, FALSE, sizeof (CsProcedure));
  g_autoptr (GArray) signatures = g_array_new (FALSE, FALSE, sizeof (Signature));

  for (CsStringId id = 0; id < cs_symbols_get_n_strings (symbols); id++)
    g_array_append_vals (strings, cs_symbols_get_string (symbols, id),
                         strlen (cs_symbols_get_string (symbols, id)) + 1);

  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      const CsSignature *signature = cs_symbols_get_signature (symbols, id);

      g_array_append_vals (procedures, cs_symbols_get_procedure (symbols, id), 1);
      if (signature != NULL)
        g_array_append_vals (signatures, &(Signature){ id, *signature }, 1);
    }

  parts[STRINGS] = cs_pack_array (strings);
  parts[PROCEDURES] = cs_pack_array (procedures);
  parts[SIGNATURES] = cs_pack_array (signatures);
}

GVariant *
cs_tree_describe_whole (const CsTree *tree)
{
  g_autofree guint32 *differences = g_new (guint32, tree->n_rows);
  GVariant *parts[N_PARTS];

  describe_symbols (tree->symbols, parts);

  for (CsRow row = 0; row < tree->n_rows; row++)
    differences[row] = row - tree->parent[row];
  parts[PARENTS] = cs_pack (differences, tree->n_rows, sizeof (guint32));

  for (CsRow row = 0; row < tree->n_rows; row++)
    differences[row] = tree->id[row] - (row > 0 ? tree->id[row - 1] : 0);
  parts[IDS] = cs_pack (differences, tree->n_rows, sizeof (guint32));

  parts[KINDS] = cs_pack (tree->kind, tree->n_rows, sizeof *tree->kind);
  parts[ROW_PROCEDURES] = cs_pack (tree->procedure, tree->n_rows, sizeof *tree->procedure);
  parts[FILES] = cs_pack (tree->file, tree->n_rows, sizeof *tree->file);
  parts[LINES] = cs_pack (tree->line, tree->n_rows, sizeof *tree->line);
  return g_variant_new_tuple (parts, N_PARTS);
}

static GArray *
unpack_part (GVariant *description, guint part, guint element_size)
{
  g_autoptr (GVariant) packed = g_variant_get_child_value (description, part);

  return cs_unpack (packed, element_size, NULL);
}

static gboolean
add_symbols (CsSymbols *symbols, GVariant *description)
{
  g_autoptr (GVariant) packed = g_variant_get_child_value (description, STRINGS);
  g_autoptr (GPtrArray) strings = cs_unpack_texts (packed);
  g_autoptr (GArray) procedures = unpack_part (description, PROCEDURES, sizeof (CsProcedure));
  g_autoptr (GArray) signatures = unpack_part (description, SIGNATURES, sizeof (Signature));

  if (procedures == NULL || signatures == NULL)
    return FALSE;

  for (guint i = 0; i < strings->len; i++)
    if (cs_symbols_add_string (symbols, strings->pdata[i]) != i)
      return FALSE;

  for (guint i = 0; i < procedures->len; i++)
    {
      const CsProcedure *procedure = &g_array_index (procedures, CsProcedure, i);

      if ((guint) procedure->kind >= CS_KIND_OTHER || (guint) procedure->role > CS_ROLE_IDLE
          || MAX (procedure->name, MAX (procedure->module, procedure->file)) >= strings->len
          || cs_symbols_add_procedure (symbols, procedure) != i)
        return FALSE;
    }

  for (guint i = 0; i < signatures->len; i++)
    {
      const Signature *signature = &g_array_index (signatures, Signature, i);

      if (signature->procedure >= procedures->len
          || MAX (signature->names.short_name, signature->names.full_name) >= strings->len)
        return FALSE;
      cs_symbols_set_signature (symbols, signature->procedure, &signature->names);
    }
  return TRUE;
}

static gboolean
can_append (const CsTree *tree, const CsContext *context)
{
  CsRow ancestor = tree->n_rows - 1;

  while (ancestor > context->parent)
    ancestor = tree->parent[ancestor];
  return ancestor == context->parent && context->kind != CS_KIND_ROOT
         && context->kind < CS_KIND_OTHER
         && context->procedure < cs_symbols_get_n_procedures (tree->symbols)
         && context->file < cs_symbols_get_n_strings (tree->symbols);
}

static CsTree *
build_tree (CsSymbols *symbols, GVariant *description)
{
  g_autoptr (GArray) kinds = unpack_part (description, KINDS, 1);
  g_autoptr (GPtrArray) arrays = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (CsTree) tree = NULL;
  const guint32 *parts[N_PARTS] = { NULL };

  for (guint part = PARENTS; part < N_PARTS; part++)
    if (part != KINDS)
      {
        GArray *array = unpack_part (description, part, sizeof (guint32));

        if (array != NULL)
          g_ptr_array_add (arrays, array);
        if (array == NULL || array->len != kinds->len || array->len == 0)
          return NULL;
        parts[part] = (gconstpointer) array->data;
      }

  tree = cs_tree_new (symbols, parts[IDS][0], kinds->len);
  for (CsRow row = 1; row < kinds->len; row++)
    {
      const CsContext context = {
        row - parts[PARENTS][row],
        tree->id[row - 1] + parts[IDS][row],
        g_array_index (kinds, guint8, row),
        parts[ROW_PROCEDURES][row],
        parts[FILES][row],
        parts[LINES][row],
      };

      if (!can_append (tree, &context))
        return NULL;
      cs_tree_append (tree, &context);
    }
  cs_tree_finish (tree);
  return g_steal_pointer (&tree);
}

CsTree *
cs_tree_new_from_description (GVariant *description, GError **error)
{
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  CsTree *tree = add_symbols (symbols, description) ? build_tree (symbols, description) : NULL;

  if (tree == NULL)
    cs_fail_as_malformed (error);
  return tree;
}

#include "analysis/compare/cs-matched-symbols.h"

#include "analysis/compare/cs-identity.h"
#include "analysis/compare/cs-overloads.h"

typedef struct
{
  CsMatchedSymbols *result;
  const CsTree *trees[CS_N_SIDES];
  GHashTable *shared_tails; /* endings of paths that several files of one run have */
  GHashTable *files;        /* by tail */
  GHashTable *shared_names; /* identities that functions in several files of one run have */
  GHashTable *modules;      /* by base name */
  GHashTable *procedures;
  const CsOverloads *overloads;
} Builder;

static GHashTable *
new_owning_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static const char *
get_string (const Builder *self, CsSide side, CsStringId id)
{
  return cs_symbols_get_string (self->trees[side]->symbols, id);
}

/* Adds one folder to @tail, which is an ending of @path. */
static const char *
lengthen_tail (const char *path, const char *tail)
{
  for (tail--; tail > path && tail[-1] != '/';)
    tail--;
  return tail;
}

/* A file goes by its base name, and by as many folders as tell it from the others of its run. */
static const char *
get_tail (const Builder *self, const char *path)
{
  const char *tail = cs_path_get_base (path);

  while (tail > path && g_hash_table_contains (self->shared_tails, tail))
    tail = lengthen_tail (path, tail);
  return tail;
}

static void
mark_files (const CsTree *tree, CsStringId *files)
{
  for (CsRow row = 0; row < tree->n_rows; row++)
    files[tree->file[row]] = TRUE;
  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (tree->symbols); id++)
    files[cs_symbols_get_procedure (tree->symbols, id)->file] = TRUE;
  files[CS_EMPTY_STRING] = FALSE;
}

static void
find_shared_tails (Builder *self, CsSide side)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (CsStringId id = 0; id < cs_symbols_get_n_strings (self->trees[side]->symbols); id++)
    {
      const char *path = get_string (self, side, id);

      if (!self->result->files[side][id])
        continue;

      for (const char *tail = cs_path_get_base (path);; tail = lengthen_tail (path, tail))
        {
          if (!g_hash_table_add (seen, (gpointer) tail))
            g_hash_table_add (self->shared_tails, (gpointer) tail);
          if (tail == path)
            break;
        }
    }
}

/* Equal keys get the id of the first @text. */
static CsStringId
add_string (Builder *self, GHashTable *table, const char *key, const char *text)
{
  gpointer id;

  if (!g_hash_table_lookup_extended (table, key, NULL, &id))
    {
      id = GUINT_TO_POINTER (cs_symbols_add_string (self->result->symbols, text));
      g_hash_table_insert (table, g_strdup (key), id);
    }
  return GPOINTER_TO_UINT (id);
}

static void
translate_files (Builder *self, CsSide side)
{
  CsStringId *files = self->result->files[side];

  for (CsStringId id = 0; id < cs_symbols_get_n_strings (self->trees[side]->symbols); id++)
    if (files[id])
      files[id] = add_string (self, self->files, get_tail (self, get_string (self, side, id)),
                              get_string (self, side, id));
}

static CsScope
describe (const Builder *self, CsSide side, const CsProcedure *procedure)
{
  const CsScope scope = { procedure->kind, get_string (self, side, procedure->name),
                          get_string (self, side, procedure->module), "" };

  return cs_overloads_adapt (self->overloads, side, scope);
}

static char *
dup_identity (const Builder *self, CsSide side, const CsProcedure *procedure)
{
  const CsScope scope = describe (self, side, procedure);

  return cs_scope_dup_identity (&scope);
}

static void
find_shared_names (Builder *self, CsSide side)
{
  const CsSymbols *symbols = self->trees[side]->symbols;
  g_autoptr (GHashTable) files = new_owning_table ();

  for (CsProcedureId id = 1; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
      char *identity;
      CsStringId other;

      if (procedure->kind != CS_KIND_FUNCTION || procedure->line == 0)
        continue;

      identity = dup_identity (self, side, procedure);
      other = GPOINTER_TO_UINT (g_hash_table_lookup (files, identity));
      if (other != CS_EMPTY_STRING && other != procedure->file)
        g_hash_table_add (self->shared_names, g_strdup (identity));
      g_hash_table_insert (files, identity, GUINT_TO_POINTER (procedure->file));
    }
}

static CsProcedureId
translate_procedure (Builder *self, CsSide side, CsProcedure procedure)
{
  const gboolean is_callable = cs_kind_is_frame (procedure.kind) || procedure.kind == CS_KIND_ENTRY;
  const CsScope scope = describe (self, side, &procedure);
  const CsStringId file = self->result->files[side][procedure.file];
  g_autofree char *identity = dup_identity (self, side, &procedure);
  char *key =
    g_strdup_printf ("%u %u %s", is_callable ? 0 : procedure.kind,
                     g_hash_table_contains (self->shared_names, identity) ? file : 0, identity);
  CsProcedureId id = GPOINTER_TO_UINT (g_hash_table_lookup (self->procedures, key));

  if (id == 0)
    {
      const char *module = cs_name_is_placeholder (scope.procedure) ? "" : scope.module;

      procedure.name = cs_symbols_add_string (self->result->symbols, scope.procedure);
      procedure.module = add_string (self, self->modules, cs_module_get_identity (module), module);
      procedure.file = file;
      id = cs_symbols_add_procedure (self->result->symbols, &procedure);
    }
  g_hash_table_insert (self->procedures, key, GUINT_TO_POINTER (id));
  return id;
}

/* Real functions go first, so that one that is also inlined is listed as a function. */
static void
translate_procedures (Builder *self)
{
  for (guint pass = 0; pass < 2 * CS_N_SIDES; pass++)
    {
      const CsSide side = pass % CS_N_SIDES;
      const CsSymbols *symbols = self->trees[side]->symbols;

      for (CsProcedureId id = 1; id < cs_symbols_get_n_procedures (symbols); id++)
        {
          const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);

          if ((procedure->kind == CS_KIND_FUNCTION) == (pass < CS_N_SIDES))
            self->result->procedures[side][id] = translate_procedure (self, side, *procedure);
        }
    }
}

void
cs_matched_symbols_fill (CsMatchedSymbols *self, const CsExperiment *ref, const CsExperiment *dev)
{
  g_autoptr (GHashTable) shared_tails = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) files = new_owning_table ();
  g_autoptr (GHashTable) shared_names = new_owning_table ();
  g_autoptr (GHashTable) modules = new_owning_table ();
  g_autoptr (GHashTable) procedures = new_owning_table ();
  g_autoptr (CsOverloads) overloads = cs_overloads_new (ref, dev);
  Builder builder = { self,         { cs_experiment_get_tree (ref), cs_experiment_get_tree (dev) },
                      shared_tails, files,
                      shared_names, modules,
                      procedures,   overloads };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      const CsTree *tree = builder.trees[side];

      self->procedures[side] = g_new0 (CsProcedureId, cs_symbols_get_n_procedures (tree->symbols));
      self->files[side] = g_new0 (CsStringId, cs_symbols_get_n_strings (tree->symbols));
      mark_files (tree, self->files[side]);
      find_shared_tails (&builder, side);
      find_shared_names (&builder, side);
    }
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    translate_files (&builder, side);
  translate_procedures (&builder);
}

void
cs_matched_symbols_clear (CsMatchedSymbols *self)
{
  g_clear_object (&self->symbols);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_clear_pointer (&self->procedures[side], g_free);
      g_clear_pointer (&self->files[side], g_free);
    }
}

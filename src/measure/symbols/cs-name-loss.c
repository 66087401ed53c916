#include "measure/symbols/cs-name-loss.h"

#include <glib/gi18n.h>

#include "formats/cs-open.h"
#include "model/cs-error.h"

/* In the name of code that has none. */
#define ADDRESS_MARK "@0x"

/* What one database knows of one binary. The strings are the database's. */
typedef struct
{
  GHashTable *names;
  gboolean has_lines;
} Module;

static void
free_module (gpointer data)
{
  Module *module = data;

  g_hash_table_unref (module->names);
  g_free (module);
}

static void
add_function (GHashTable *modules, const char *path, const char *name, guint32 line)
{
  Module *module = g_hash_table_lookup (modules, path);

  if (module == NULL)
    {
      module = g_new0 (Module, 1);
      module->names = g_hash_table_new (g_str_hash, g_str_equal);
      g_hash_table_insert (modules, (char *) path, module);
    }
  g_hash_table_add (module->names, (char *) name);
  module->has_lines |= line != 0;
}

/* These two give each Module by its path. */
static GHashTable *
index_symbols (const CsSymbols *symbols)
{
  GHashTable *modules = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_module);

  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);

      add_function (modules, cs_symbols_get_string (symbols, procedure->module),
                    cs_symbols_get_string (symbols, procedure->name), procedure->line);
    }
  return modules;
}

static GHashTable *
index_draft (const CsDraft *draft)
{
  GHashTable *modules = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_module);

  for (guint i = 0; i < cs_draft_get_n_steps (draft); i++)
    {
      const CsDraftStep *step = cs_draft_get_step (draft, i);

      if (*step->module != '\0')
        add_function (modules, step->module,
                      step->kind == CS_KIND_INSTRUCTION ? ADDRESS_MARK : step->name, step->line);
    }
  return modules;
}

/* Whether @self has a real name, or else an address for a name, that @other lacks. */
static gboolean
has_own (const Module *self, const Module *other, gboolean is_address)
{
  GHashTableIter iter;
  gpointer name;

  g_hash_table_iter_init (&iter, self->names);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if ((strstr (name, ADDRESS_MARK) != NULL) == is_address
        && !g_hash_table_contains (other->names, name))
      return TRUE;
  return FALSE;
}

/* A name alone may go because a better one is found, and an address alone may come with the samples
 * of a process that ended late. */
static gboolean
is_poorer (const Module *after, const Module *before)
{
  return (before->has_lines && !after->has_lines)
         || (has_own (before, after, FALSE) && has_own (after, before, TRUE));
}

static const char *
find_poorer_module (const CsSymbols *original, const CsDraft *replacement)
{
  g_autoptr (GHashTable) before = index_symbols (original);
  g_autoptr (GHashTable) after = index_draft (replacement);
  const char *first = NULL;
  GHashTableIter iter;
  gpointer path, module;

  g_hash_table_iter_init (&iter, after);
  while (g_hash_table_iter_next (&iter, &path, &module))
    if (g_hash_table_contains (before, path) && (first == NULL || strcmp (path, first) < 0)
        && is_poorer (module, g_hash_table_lookup (before, path)))
      first = path;
  return first;
}

gboolean
cs_check_no_names_lost (const char *folder,
                        const CsDraft *replacement,
                        CsProgress *progress,
                        GError **error)
{
  g_autofree char *path = g_build_filename (folder, "meta.db", NULL);
  g_autoptr (CsExperiment) original = NULL;
  g_autoptr (GError) cause = NULL;
  g_autofree char *name = NULL;
  const char *module;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  /* A database that is broken has nothing to lose, unlike one that cannot be read just now. */
  original = cs_open_experiment (path, progress, &cause);
  if (original == NULL && cause->domain != CS_ERROR
      && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  module = original != NULL
             ? find_poorer_module (cs_experiment_get_tree (original)->symbols, replacement)
             : NULL;
  if (module == NULL)
    return TRUE;

  name = g_filename_display_name (module);
  return cs_fail_in_file (
    error, CS_ERROR_MISSING, folder,
    _ ("the database is left as it is, because it would lose the names or lines of %s. That file "
       "or its debug symbols have changed or gone: put them back, or do without them in another "
       "folder, with -o"),
    name);
}

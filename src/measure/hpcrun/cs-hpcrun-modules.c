#include "measure/hpcrun/cs-hpcrun-modules.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "formats/cs-file.h"
#include "measure/hpcrun/cs-name-table.h"
#include "measure/symbols/cs-binary.h"
#include "model/cs-error.h"
#include "sampler/cs-raw-format.h"

#define STRUCTURE_SUFFIX ".hpcstruct"

struct _CsHpcrunModule
{
  char *path;
  gsize is_loaded;

  /* At most one of these three. */
  CsStructure *structure;
  CsNameTable *names;
  CsBinary *binary;

  CsCallGraph *call_graph;
  GError *error;
};

struct _CsHpcrunModules
{
  char *folder;
  GHashTable *structures; /* each file's path, by that of its module or its place in the folder */
  GHashTable *named_structures; /* these two are the user's, by their binaries' paths */
  GHashTable *named_binaries;
  GPtrArray *named_paths; /* as they were given */
  GPtrArray *warnings;

  GMutex lock;
  GHashTable *modules;
  GPtrArray *used; /* files among the two tables' values */
};

/* Where the folder keeps a module that hpcrun has saved there, or NULL. The folder may have moved
 * since. */
static char *
dup_place (const char *path)
{
  static const char *const subfolders[] = { "gpubins", "kernel_symbols", "logical", "vdso", NULL };
  g_autofree char *parent = g_path_get_dirname (path);
  const char *base = cs_path_get_base (path);

  if (g_str_has_prefix (path, "<vmlinux") && g_str_has_suffix (path, ">") && base == path)
    return g_strdup_printf ("kernel_symbols/%.*s", (int) strlen (path) - 2, path + 1);
  if (g_strv_contains (subfolders, cs_path_get_base (parent)))
    return g_build_filename (cs_path_get_base (parent), base, NULL);
  return g_str_equal (base, "[vdso]") ? g_strdup (base) : NULL;
}

/* The file at @path or, for a folder, those in it whose names end in @suffix. */
static void
list_files (const char *path, const char *suffix, GPtrArray *files)
{
  g_autoptr (GPtrArray) names = cs_list_folder (path);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (files, g_strdup (path));
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], suffix))
      g_ptr_array_add (files, g_build_filename (path, names->pdata[i], NULL));
}

static GPtrArray *
list_named (CsHpcrunModules *self, const char *const *paths, const char *suffix, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  for (; paths != NULL && *paths != NULL; paths++)
    {
      if (g_access (*paths, R_OK) != 0)
        {
          cs_fail_with_errno (error, *paths, errno);
          return NULL;
        }
      list_files (*paths, suffix, files);
      g_ptr_array_add (self->named_paths, g_strdup (*paths));
    }
  return g_steal_pointer (&files);
}

static void
add_warning (GPtrArray *warnings, const GError *cause)
{
  g_ptr_array_add (warnings, g_strdup_printf (_ ("Names may be missing. %s."), cause->message));
}

static void
index_own_structures (CsHpcrunModules *self)
{
  g_autofree char *subfolder = g_build_filename (self->folder, "structs", NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  list_files (self->folder, STRUCTURE_SUFFIX, files);
  list_files (subfolder, STRUCTURE_SUFFIX, files);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *module = cs_structure_read_module (files->pdata[i], &error);
      char *place = module != NULL ? dup_place (module) : NULL;

      if (module != NULL)
        g_hash_table_insert (self->structures, place != NULL ? place : g_strdup (module),
                             g_strdup (files->pdata[i]));
      else
        add_warning (self->warnings, error);
    }
}

static gboolean
index_named (CsHpcrunModules *self, const CsAnalysisRequest *request, GError **error)
{
  g_autoptr (GPtrArray) binaries = list_named (self, request->binaries, "", error);
  g_autoptr (GPtrArray) structures =
    binaries != NULL ? list_named (self, request->structures, STRUCTURE_SUFFIX, error) : NULL;

  if (structures == NULL)
    return FALSE;

  for (guint i = 0; i < binaries->len; i++)
    g_hash_table_insert (self->named_binaries, g_canonicalize_filename (binaries->pdata[i], NULL),
                         g_canonicalize_filename (binaries->pdata[i], NULL));
  for (guint i = 0; i < structures->len; i++)
    {
      g_autofree char *module = cs_structure_read_module (structures->pdata[i], error);

      if (module == NULL)
        return FALSE;
      g_hash_table_insert (self->named_structures, g_strdup (module),
                           g_canonicalize_filename (structures->pdata[i], NULL));
    }
  return TRUE;
}

static void
free_module (gpointer data)
{
  CsHpcrunModule *module = data;

  g_clear_pointer (&module->call_graph, cs_call_graph_free);
  g_clear_pointer (&module->structure, cs_structure_free);
  g_clear_pointer (&module->names, cs_name_table_free);
  g_clear_pointer (&module->binary, cs_binary_free);
  g_clear_error (&module->error);
  g_free (module->path);
  g_free (module);
}

CsHpcrunModules *
cs_hpcrun_modules_new (const CsAnalysisRequest *request, GError **error)
{
  CsHpcrunModules *self = g_new0 (CsHpcrunModules, 1);

  self->folder = g_strdup (request->folder);
  self->structures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->named_structures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->named_binaries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->named_paths = g_ptr_array_new_with_free_func (g_free);
  self->used = g_ptr_array_new ();
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->modules = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_module);
  g_mutex_init (&self->lock);

  index_own_structures (self);
  if (!index_named (self, request, error))
    g_clear_pointer (&self, cs_hpcrun_modules_free);
  return self;
}

void
cs_hpcrun_modules_free (CsHpcrunModules *self)
{
  g_free (self->folder);
  g_hash_table_unref (self->structures);
  g_hash_table_unref (self->named_structures);
  g_hash_table_unref (self->named_binaries);
  g_ptr_array_unref (self->named_paths);
  g_ptr_array_unref (self->used);
  g_ptr_array_unref (self->warnings);
  g_hash_table_unref (self->modules);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static gint64
count_nanoseconds (const struct timespec *time)
{
  return (gint64) time->tv_sec * CS_NANOSECONDS + time->tv_nsec;
}

/* Whether @path may have led elsewhere at @time. A folder changes with its entries too, but then so
 * does its time of modification. */
static gboolean
has_moved_since (const char *path, gint64 time)
{
  g_autofree char *above = g_strdup (path);

  for (char *end = above + strlen (above); end != NULL && end > above; end = strrchr (above, '/'))
    {
      GStatBuf status;

      *end = '\0';
      if (g_lstat (above, &status) != 0
          || (count_nanoseconds (&status.st_ctim) >= time
              && !(S_ISDIR (status.st_mode)
                   && count_nanoseconds (&status.st_ctim) == count_nanoseconds (&status.st_mtim))))
        return TRUE;
    }
  return FALSE;
}

/* Copying and installing can keep a file's old time of modification, but not that of its inode. */
static gboolean
is_older (const char *path, gint64 time)
{
  g_autofree char *real = time > 0 && g_path_is_absolute (path) ? realpath (path, NULL) : NULL;

  return real != NULL && !has_moved_since (path, time) && !has_moved_since (real, time);
}

static CsBinary *
open_binary (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (CsBinary) binary = NULL;
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return NULL;

  binary = cs_binary_new (
    &(CsBinaryIdentity){ absolute, "", status.st_size, count_nanoseconds (&status.st_mtim) });
  return cs_binary_is_readable (binary) ? g_steal_pointer (&binary) : NULL;
}

static guint
count_common_parts (const char *first, const char *second)
{
  g_auto (GStrv) a = g_strsplit (first, "/", -1);
  g_auto (GStrv) b = g_strsplit (second, "/", -1);
  guint count = 0;

  for (guint i = g_strv_length (a), j = g_strv_length (b);
       i > 0 && j > 0 && g_str_equal (a[i - 1], b[j - 1]); i--, j--)
    count++;
  return count;
}

/* The file in @named whose binary's path ends most like @path, if one does better than all others.
 */
static const char *
find_named (GHashTable *named, const char *path)
{
  const char *best = NULL;
  guint most = 0;
  GHashTableIter iter;
  gpointer binary, file;

  g_hash_table_iter_init (&iter, named);
  while (g_hash_table_iter_next (&iter, &binary, &file))
    {
      const guint count = count_common_parts (binary, path);

      if (count >= most)
        best = count > most ? file : NULL;
      most = MAX (most, count);
    }
  return best;
}

static void
note_use (CsHpcrunModules *self, const char *file)
{
  g_mutex_lock (&self->lock);
  g_ptr_array_add (self->used, (char *) file);
  g_mutex_unlock (&self->lock);
}

/* The addresses in a GPU's binary are not those that hpcrun gave its code, so only a structure file
 * will do for it. */
static void
load (CsHpcrunModules *self, CsHpcrunModule *module, gint64 run_start)
{
  g_autofree char *place = dup_place (module->path);
  g_autofree char *copy = place != NULL ? g_build_filename (self->folder, place, NULL) : NULL;
  const gboolean has_copy = copy != NULL && g_file_test (copy, G_FILE_TEST_IS_REGULAR);
  const char *binary = find_named (self->named_binaries, module->path);
  const char *structure = find_named (self->named_structures, module->path);

  if (structure != NULL)
    note_use (self, structure);
  else
    structure = g_hash_table_lookup (self->structures, place != NULL ? place : module->path);
  if (structure != NULL
      && (module->structure = cs_structure_read (structure, module->path, &module->error)) != NULL)
    module->call_graph = cs_call_graph_new (module->structure);
  else if (has_copy && g_str_has_prefix (place, "kernel_symbols/"))
    module->names = cs_name_table_read_kernel (copy, module->error == NULL ? &module->error : NULL);
  else if (has_copy && g_str_has_prefix (place, "logical/"))
    module->names =
      cs_name_table_read_interpreter (copy, module->error == NULL ? &module->error : NULL);
  else if (place != NULL && g_str_has_prefix (place, "gpubins/"))
    return;
  else if (binary != NULL || has_copy)
    module->binary = open_binary (binary != NULL ? binary : copy);
  else if (is_older (module->path, run_start))
    module->binary = open_binary (module->path);

  if (binary != NULL && module->binary != NULL)
    note_use (self, binary);
}

const CsHpcrunModule *
cs_hpcrun_modules_get (CsHpcrunModules *self,
                       const char *path,
                       gint64 run_start,
                       GPtrArray *missing)
{
  CsHpcrunModule *module;

  g_mutex_lock (&self->lock);
  module = g_hash_table_lookup (self->modules, path);
  if (module == NULL)
    {
      module = g_memdup2 (&(CsHpcrunModule){ g_strdup (path) }, sizeof *module);
      g_hash_table_insert (self->modules, module->path, module);
    }
  g_mutex_unlock (&self->lock);

  if (g_once_init_enter (&module->is_loaded))
    {
      load (self, module, run_start);
      if (module->structure == NULL && module->names == NULL && module->binary == NULL)
        g_ptr_array_add (missing, module->path);
      g_once_init_leave (&module->is_loaded, TRUE);
    }
  return module;
}

GVariant *
cs_hpcrun_modules_take_used (CsHpcrunModules *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  GVariant *used =
    g_variant_new_bytestring_array ((const char *const *) self->used->pdata, self->used->len);

  g_ptr_array_set_size (self->used, 0);
  return used;
}

void
cs_hpcrun_modules_warn_of_unused (const CsHpcrunModules *self,
                                  GHashTable *used,
                                  GPtrArray *warnings)
{
  for (guint i = 0; i < self->named_paths->len; i++)
    {
      g_autofree char *path = g_canonicalize_filename (self->named_paths->pdata[i], NULL);
      g_autofree char *name = g_filename_display_name (self->named_paths->pdata[i]);
      g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
      gboolean is_used = FALSE;

      list_files (path, "", files);
      for (guint j = 0; j < files->len; j++)
        is_used |= g_hash_table_contains (used, files->pdata[j]);
      if (!is_used)
        g_ptr_array_add (
          warnings, g_strdup_printf (_ ("%s was not used. It must match the file name of a binary "
                                        "that has samples and no other structure file."),
                                     name));
    }
}

void
cs_hpcrun_modules_add_warnings (const CsHpcrunModules *self, GPtrArray *warnings)
{
  GHashTableIter iter;
  gpointer value;

  for (guint i = 0; i < self->warnings->len; i++)
    g_ptr_array_add (warnings, g_strdup (self->warnings->pdata[i]));
  g_hash_table_iter_init (&iter, self->modules);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      const CsHpcrunModule *module = value;

      if (module->error != NULL)
        add_warning (warnings, module->error);
      if (module->binary != NULL && cs_binary_get_warning (module->binary) != NULL)
        g_ptr_array_add (warnings, g_strdup (cs_binary_get_warning (module->binary)));
    }
}

/* The steps name the module that ran, and not the copy that was read. */
static void
add_binary_steps (const CsHpcrunModule *self, guint64 address, GArray *steps)
{
  const GArray *found = cs_binary_find_steps_at_address (self->binary, address);

  for (guint i = 0; found != NULL && i < found->len; i++)
    {
      CsDraftStep step = g_array_index (found, CsDraftStep, i);

      step.module = cs_kind_is_frame (step.kind) ? self->path : NULL;
      g_array_append_val (steps, step);
    }
}

void
cs_hpcrun_module_find_steps (const CsHpcrunModule *self, guint64 address, GArray *steps)
{
  g_array_set_size (steps, 0);
  if (self->structure != NULL)
    cs_structure_scope_add_steps (cs_structure_find (self->structure, address), steps);
  else if (self->names != NULL)
    cs_name_table_add_steps (self->names, self->path, address, steps);
  else if (self->binary != NULL)
    add_binary_steps (self, address, steps);
  if (steps->len == 0)
    g_array_append_vals (steps, &(CsDraftStep){ CS_KIND_INSTRUCTION, NULL, self->path, address },
                         1);
}

const CsStructure *
cs_hpcrun_module_get_structure (const CsHpcrunModule *self)
{
  return self->structure;
}

const CsCallGraph *
cs_hpcrun_module_get_call_graph (const CsHpcrunModule *self)
{
  return self->call_graph;
}

#include "formats/tau/cs-tau-open.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/cs-file.h"
#include "formats/tau/cs-tau-columns.h"
#include "model/cs-compare.h"
#include "model/cs-display-name.h"
#include "model/cs-error.h"

#define FILE_PREFIX "profile."
#define FOLDER_PREFIX "MULTI__"
#define MAX_DIGITS 9
#define MAX_METRICS 1000

enum
{
  RANK,
  CONTEXT,
  THREAD,
  N_NUMBERS,
};

typedef struct
{
  char *path;
  gint64 numbers[N_NUMBERS];
} Entry;

typedef struct
{
  CsBuilder *builder;
  CsTauNames *names;
  CsTauColumns *columns;
  CsTauShape shape;

  GHashTable *nodes; /* by host, its number */
  GHashTable *files_by_metric;
  CsThread thread; /* the last that was read */
  guint n_threads;
  guint n_ranks;
  guint n_empty;
  const char *first_empty;
  char *executable;
  char *version;
} Run;

static gboolean
parse_name (const char *name, gint64 *numbers)
{
  if (!g_str_has_prefix (name, FILE_PREFIX))
    return FALSE;

  name += strlen (FILE_PREFIX) - 1;
  for (guint i = 0; i < N_NUMBERS; i++)
    {
      const gsize n_digits = *name == '.' ? strspn (name + 1, "0123456789") : 0;

      if (n_digits == 0 || n_digits > MAX_DIGITS)
        return FALSE;
      numbers[i] = g_ascii_strtoll (name + 1, NULL, 10);
      name += 1 + n_digits;
    }
  return *name == '\0';
}

static gboolean
is_member (const char *name)
{
  gint64 numbers[N_NUMBERS];

  return parse_name (name, numbers) || g_str_has_prefix (name, FOLDER_PREFIX);
}

static gboolean
is_profile (const CsFileStart *start)
{
  guint64 n_lines;
  g_autofree char *metric = cs_tau_dup_metric (start->text, &n_lines);

  return metric != NULL;
}

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->path);
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  for (guint i = 0; i < N_NUMBERS; i++)
    if (a->numbers[i] != b->numbers[i])
      return CS_COMPARE (a->numbers[i], b->numbers[i]);
  return 0;
}

static void
add_files (GArray *entries, const char *folder, const GPtrArray *names)
{
  Entry entry;

  for (guint i = 0; i < names->len; i++)
    if (parse_name (names->pdata[i], entry.numbers))
      {
        entry.path = g_build_filename (folder, names->pdata[i], NULL);
        g_array_append_val (entries, entry);
      }
}

/* By thread. TAU writes either files or folders, so having both means two runs. */
static GArray *
list_entries (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint n_loose;

  g_array_set_clear_func (entries, clear_entry);
  add_files (entries, folder, names);
  n_loose = entries->len;
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (names->pdata[i], FOLDER_PREFIX))
      {
        g_autofree char *inner = g_build_filename (folder, names->pdata[i], NULL);
        g_autoptr (GPtrArray) inner_names = cs_list_folder (inner);

        add_files (entries, inner, inner_names);
      }

  g_array_sort (entries, compare_entries);
  if (n_loose == 0 || n_loose == entries->len)
    return g_steal_pointer (&entries);

  cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                   _ ("the folder has both profile.* files and MULTI__ folders, which are of "
                      "different runs; move one run elsewhere"));
  return NULL;
}

static void
run_clear (Run *self)
{
  cs_tau_columns_free (self->columns);
  cs_tau_names_free (self->names);
  cs_builder_free (self->builder);
  g_hash_table_unref (self->nodes);
  g_hash_table_unref (self->files_by_metric);
  g_free (self->executable);
  g_free (self->version);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

/* Often only a rank's first thread has metadata. */
static void
begin_thread (Run *self, const Entry *entry, const CsTauFile *file)
{
  g_autofree char *host = cs_tau_file_dup_attribute (file, "Hostname");
  CsThread *thread = &self->thread;

  if (self->n_threads++ == 0 || thread->rank != entry->numbers[RANK])
    {
      *thread = (CsThread) CS_THREAD_INIT;
      self->n_ranks++;
    }
  thread->rank = entry->numbers[RANK];
  thread->thread = entry->numbers[THREAD];
  if (host != NULL && *host != '\0')
    {
      thread->host = g_quark_from_string (host);
      if (!g_hash_table_contains (self->nodes, GUINT_TO_POINTER (thread->host)))
        g_hash_table_insert (self->nodes, GUINT_TO_POINTER (thread->host),
                             GUINT_TO_POINTER (g_hash_table_size (self->nodes)));
      thread->node =
        GPOINTER_TO_UINT (g_hash_table_lookup (self->nodes, GUINT_TO_POINTER (thread->host)));
    }
  cs_builder_begin_thread (self->builder, thread);
}

static void
add_file (Run *self, const CsTauFile *file, gboolean is_first_of_thread)
{
  g_autoptr (GArray) costs = cs_tau_place_lines (file, self->names, self->builder, &self->shape);
  const guint n_files =
    GPOINTER_TO_UINT (g_hash_table_lookup (self->files_by_metric, file->metric));

  cs_tau_columns_add (self->columns, file->metric, costs, is_first_of_thread);
  g_hash_table_insert (self->files_by_metric, g_strdup (file->metric),
                       GUINT_TO_POINTER (n_files + 1));
  if (self->executable == NULL)
    self->executable = cs_tau_file_dup_attribute (file, "Executable");
  if (self->version == NULL)
    self->version = cs_tau_file_dup_attribute (file, "TAU Version");
}

static gboolean
read_files (Run *self, const GArray *entries, CsProgress *progress, GError **error)
{
  const Entry *previous = NULL;

  cs_progress_begin (progress, _ ("Reading TAU’s profiles"));
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      const gboolean is_first = previous == NULL || compare_entries (previous, entry) != 0;
      g_autoptr (CsTauFile) file = cs_tau_file_read (entry->path, error);

      if (file == NULL || !cs_progress_update (progress, i, entries->len, error))
        return FALSE;
      if (file->metric == NULL)
        {
          self->first_empty = self->n_empty++ == 0 ? entry->path : self->first_empty;
          continue;
        }

      if (is_first)
        begin_thread (self, entry, file);
      add_file (self, file, is_first);
      previous = entry;
      if (g_hash_table_size (self->files_by_metric) > MAX_METRICS)
        return cs_fail_in_file (error, CS_ERROR_LIMIT, entry->path,
                                _ ("the run has more than %d metrics"), MAX_METRICS);
    }
  return TRUE;
}

static void
warn_of_missing_files (const Run *self, CsExperiment *experiment, gboolean is_single_file)
{
  g_autofree char *empty = self->n_empty > 0 ? cs_path_dup_display_name (self->first_empty) : NULL;
  GHashTableIter iter;
  gpointer metric;
  gpointer n_files;

  if (empty != NULL)
    cs_experiment_add_warning (
      experiment,
      ngettext ("%u file is empty, and the sums leave it out: %s",
                "%u files are empty, and the sums leave them out, the first being %s",
                self->n_empty),
      self->n_empty, empty);
  if (!is_single_file && self->n_ranks <= self->thread.rank)
    cs_experiment_add_warning (
      experiment,
      _ ("Only %u of the ranks from 0 to %u have a profile. The sums leave the others out."),
      self->n_ranks, (guint) self->thread.rank);

  g_hash_table_iter_init (&iter, self->files_by_metric);
  while (g_hash_table_iter_next (&iter, &metric, &n_files))
    if (GPOINTER_TO_UINT (n_files) != self->n_threads)
      cs_warnings_add (
        cs_experiment_get_warnings (experiment),
        GPOINTER_TO_UINT (n_files) > self->n_threads ? CS_WARNING_DAMAGE : CS_WARNING_NOTE,
        _ ("There are %u files of %s for %u threads, so some are missing or of another run."),
        GPOINTER_TO_UINT (n_files), (const char *) metric, self->n_threads);
}

static char *
dup_description (const Run *self)
{
  const char *sampled = cs_tau_columns_get_sampled (self->columns);
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->shape.has_calls && !self->shape.has_paths)
    g_string_append (text, _ ("TAU recorded no callers, so each timer has only its self cost. For "
                              "a call tree, run with TAU_CALLPATH=1 TAU_CALLPATH_DEPTH=100."));
  if (sampled != NULL)
    g_string_append_printf (
      g_string_append (text, text->len > 0 ? "\n" : ""),
      _ ("TAU also took samples: the metric “%s” shows the functions inside the timers."), sampled);
  return g_strdup (text->str);
}

static CsExperiment *
finish (const Run *self, const char *path, const char *title, gboolean is_single_file)
{
  g_autofree char *format = g_strchomp (g_strconcat ("TAU ", self->version, NULL));
  g_autofree char *description = dup_description (self);
  CsExperiment *experiment;

  cs_tau_columns_finish (self->columns, &self->shape);
  experiment = cs_builder_finish (
    self->builder,
    &(CsExperimentInfo){ .path = path,
                         .format = format,
                         .title =
                           self->executable != NULL ? cs_path_get_base (self->executable) : title,
                         .description = description,
                         .is_single_file = is_single_file,
                         .lacks_modules = TRUE });
  warn_of_missing_files (self, experiment, is_single_file);
  if (self->shape.has_excess)
    cs_warnings_add (
      cs_experiment_get_warnings (experiment), CS_WARNING_DAMAGE,
      _ ("Some timers cost more in their call paths than in total. The paths are shown."));
  if (self->shape.has_cut_paths)
    cs_experiment_add_warning (
      experiment, _ ("TAU kept only the ends of deeper call paths. They are under <unknown "
                     "callers>, so inclusive costs lack them; the columns “with callees” have "
                     "TAU’s own. For a whole tree, raise TAU_CALLPATH_DEPTH."));
  return experiment;
}

/* A file with its usual name stands for its folder. */
static CsExperiment *
open_run (const CsOpenRequest *request, GError **error)
{
  const gboolean is_folder = g_file_test (request->path, G_FILE_TEST_IS_DIR);
  Entry lone = { (char *) request->path };
  const gboolean is_single_file =
    !is_folder && !parse_name (cs_path_get_base (request->path), lone.numbers);
  g_autofree char *folder =
    is_folder ? g_strdup (request->path) : g_path_get_dirname (request->path);
  g_autofree char *whole_folder = g_canonicalize_filename (folder, NULL);
  g_autofree char *folder_name = cs_path_dup_display_name (whole_folder);
  g_autoptr (GArray) entries =
    is_single_file ? g_array_append_val (g_array_new (FALSE, FALSE, sizeof (Entry)), lone)
                   : list_entries (folder, error);
  g_auto (Run) run = { cs_builder_new (), .nodes = g_hash_table_new (NULL, NULL),
                       .files_by_metric =
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  run.names = cs_tau_names_new (run.builder);
  run.columns = cs_tau_columns_new (run.builder);
  if (entries == NULL || !read_files (&run, entries, request->progress, error))
    return NULL;
  if (run.n_threads > 0)
    return finish (&run, g_array_index (entries, Entry, 0).path,
                   is_single_file ? "" : cs_path_get_base (folder_name), is_single_file);

  cs_fail_in_file (
    error, CS_ERROR_DAMAGED, folder,
    _ ("TAU’s profile.* files are all empty or missing; the program may not have ended normally"));
  return NULL;
}

const CsFormat cs_tau_format = { .is_text = is_profile, .is_member = is_member, .open = open_run };

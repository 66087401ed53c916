#include "report/cs-profile-names.h"

#include <glib/gi18n.h>

#include "report/cs-text.h"

/* Whether it is one of the files that every database has, and so says nothing of which. */
static gboolean
has_fixed_name (GFile *file)
{
  static const char *const fixed_names[] = {
    "meta.db", "profile.db", "cct.db", "trace.db", "experiment.xml", "profile.cubex", NULL,
  };
  g_autofree char *name = g_file_get_basename (file);

  return name != NULL && g_strv_contains (fixed_names, name);
}

/* The first file of a folder of PAPI's output would open as one rank alone. */
GFile *
cs_profile_file_dup_main (GFile *asked, const CsExperiment *experiment)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  g_autoptr (GFile) read = g_file_new_for_commandline_arg (cs_experiment_get_location (experiment));

  return g_object_ref (
    info->archive != NULL || info->is_single_file || has_fixed_name (read) ? read : asked);
}

#define LONGEST_NAME 60

/* The file or folder whose name was chosen by the user. */
static GFile *
dup_named_file (GFile *file)
{
  if (has_fixed_name (file) && g_file_has_parent (file, NULL))
    return g_file_get_parent (file);
  return g_object_ref (file);
}

static char *
dup_fitted (const char *text)
{
  g_autofree char *printable = cs_text_dup_printable (text);

  return cs_text_dup_fitted (printable, LONGEST_NAME);
}

static char *
dup_base_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return dup_fitted (name != NULL ? name : "");
}

char *
cs_profile_dup_name (GFile *file)
{
  g_autoptr (GFile) named = dup_named_file (file);

  return dup_base_name (named);
}

GFile *
cs_profile_dup_folder (GFile *file)
{
  g_autoptr (GFile) named = dup_named_file (file);

  return g_file_get_parent (named);
}

char *
cs_profile_dup_name_and_folder (GFile *file)
{
  g_autoptr (GFile) named = dup_named_file (file);
  g_autoptr (GFile) folder = g_file_get_parent (named);
  g_autofree char *name = dup_base_name (named);
  g_autofree char *folder_name = folder != NULL ? dup_base_name (folder) : NULL;

  return g_strjoin (" — ", name, folder_name, NULL);
}

char *
cs_experiment_dup_summary (const CsExperiment *experiment)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (3, g_free, TRUE);
  guint n_ranks = 0;
  guint n_streams = 0;
  guint n_threads;

  /* Where some threads have no values, their ranks are not known. */
  if (sources->len == 1
      && cs_thread_list_get_length (cs_thread_source_get_threads (g_ptr_array_index (sources, 0)))
           == info->n_threads)
    n_ranks =
      cs_thread_list_count_ranks (cs_thread_source_get_threads (g_ptr_array_index (sources, 0)));

  for (guint i = 0; i < sources->len; i++)
    n_streams += cs_thread_list_count_gpu_streams (
      cs_thread_source_get_threads (g_ptr_array_index (sources, i)));
  n_threads = info->n_threads - MIN (n_streams, info->n_threads);

  if (*info->title != '\0')
    g_ptr_array_add (parts, dup_fitted (info->title));
  if (n_ranks > 1)
    g_ptr_array_add (parts, g_strdup_printf (ngettext ("%u rank", "%u ranks", n_ranks), n_ranks));
  if (n_threads > 0)
    g_ptr_array_add (parts,
                     g_strdup_printf (ngettext ("%u thread", "%u threads", n_threads), n_threads));
  if (n_streams > 0)
    g_ptr_array_add (
      parts, g_strdup_printf (ngettext ("%u GPU stream", "%u GPU streams", n_streams), n_streams));
  return g_strjoinv (" · ", (char **) parts->pdata);
}

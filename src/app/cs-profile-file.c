#include "app/cs-profile-file.h"

#include <glib/gi18n.h>

#include "formats/cs-open.h"

CsExperiment *
cs_profile_file_read (GFile *file, CsProgress *progress, GError **error)
{
  g_autofree char *path = g_file_get_path (file);

  if (path != NULL)
    return cs_open_experiment (path, progress, error);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("The profile is neither on this computer nor on a mounted file system."));
  return NULL;
}

gboolean
cs_profile_file_has_fixed_name (GFile *file)
{
  static const char *const fixed_names[] = {
    "meta.db", "profile.db", "cct.db", "trace.db", "experiment.xml", NULL,
  };
  g_autofree char *name = g_file_get_basename (file);

  return name != NULL && g_strv_contains (fixed_names, name);
}

/* The first file of a folder of PAPI's output would open as one rank alone. */
GFile *
cs_profile_file_dup_main (GFile *asked, const CsExperiment *experiment)
{
  const CsExperimentInfo *info = cs_experiment_get_info (experiment);
  g_autoptr (GFile) read = g_file_new_for_path (cs_experiment_get_location (experiment));

  return g_object_ref (
    info->archive != NULL || info->is_single_file || cs_profile_file_has_fixed_name (read) ? read
                                                                                           : asked);
}

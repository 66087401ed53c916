#include "measure/analysis/cs-hpcrun-format.h"

#include "formats/cs-formats.h"
#include "formats/v4/cs-v4-open.h"
#include "measure/analysis/cs-database-cache.h"
#include "measure/hpcrun/cs-hpcrun-folder.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"
#include "measure/symbols/cs-downloads.h"

static gboolean
is_part (const CsFileStart *start)
{
  return g_str_has_prefix (start->bytes, CS_HPCRUN_SIGNATURE);
}

static gboolean
is_member (const char *name)
{
  return g_str_has_suffix (name, CS_HPCRUN_SUFFIX);
}

static CsExperiment *
open_folder (const CsOpenRequest *request, GError **error)
{
  g_autoptr (CsCachedDatabase) database =
    cs_cached_database_new (request->path, CS_CACHE_SIZE, request->progress, error);
  g_autofree char *meta = NULL;
  CsExperiment *experiment;

  if (database == NULL)
    return NULL;

  meta = g_build_filename (cs_cached_database_get_path (database), cs_v4_format.main_name, NULL);
  experiment = cs_v4_format.open (&(CsOpenRequest){ meta, 0, request->progress }, error);
  if (experiment == NULL)
    return NULL;

  cs_experiment_set_archive (experiment, request->path, G_OBJECT (database));
  cs_cached_database_add_warnings (database, cs_experiment_get_warnings (experiment));
  return experiment;
}

void
cs_hpcrun_format_enable (void)
{
  static const CsFormat format = {
    .is_part = is_part, .is_member = is_member, .is_raw = TRUE, .open = open_folder
  };

  cs_forbid_downloads ();
  cs_formats_add (&format);
}

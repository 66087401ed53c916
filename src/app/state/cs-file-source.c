#include "app/state/cs-file-source.h"

#include "app/state/cs-locations.h"
#include "app/state/cs-series-source.h"
#include "report/cs-profile-names.h"

struct _CsFileSource
{
  CsViewSource parent_instance;

  GFile *file;
  GFile *main_file;
};

G_DEFINE_FINAL_TYPE (CsFileSource, cs_file_source, CS_TYPE_VIEW_SOURCE)

static CsViewSource *
load_profile (GFile *file, CsProgress *progress, GError **error)
{
  g_autoptr (CsExperiment) experiment = cs_profile_file_read (file, progress, error);
  CsOpening *opening = experiment != NULL ? cs_opening_new (experiment, progress, error) : NULL;
  CsViewSource *loaded;

  if (opening == NULL)
    return NULL;

  loaded = cs_file_source_new (file);
  CS_FILE_SOURCE (loaded)->main_file = cs_profile_file_dup_main (file, experiment);
  cs_view_source_set_outcome (loaded, opening, NULL);
  return loaded;
}

/* A folder of profiles is a series. */
static CsViewSource *
cs_file_source_load (CsViewSource *source, CsProgress *progress, GError **error)
{
  GFile *file = CS_FILE_SOURCE (source)->file;
  g_autoptr (GPtrArray) runs = cs_file_list_profiles (file, progress, error);
  g_autoptr (CsViewSource) series =
    runs != NULL && runs->len > 1 ? cs_series_source_new_for_files (&file, 1) : NULL;

  if (runs == NULL)
    return NULL;
  return series != NULL ? cs_view_source_load (series, progress, error)
                        : load_profile (file, progress, error);
}

static char *
cs_file_source_dup_title (CsViewSource *source)
{
  const CsFileSource *self = CS_FILE_SOURCE (source);

  return cs_profile_dup_name (self->main_file != NULL ? self->main_file : self->file);
}

static GPtrArray *
cs_file_source_list_columns (CsViewSource *source)
{
  return g_ptr_array_ref (
    (GPtrArray *) cs_view_get_metrics (cs_view_source_get_opening (source)->view));
}

static void
cs_file_source_finalize (GObject *object)
{
  g_clear_object (&CS_FILE_SOURCE (object)->file);
  g_clear_object (&CS_FILE_SOURCE (object)->main_file);

  G_OBJECT_CLASS (cs_file_source_parent_class)->finalize (object);
}

static void
cs_file_source_class_init (CsFileSourceClass *klass)
{
  CsViewSourceClass *source_class = CS_VIEW_SOURCE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_file_source_finalize;

  source_class->features = CS_FEATURE_THREADS | CS_FEATURE_HOTSPOTS | CS_FEATURE_OVERVIEW
                           | CS_FEATURE_TIMELINE | CS_FEATURE_STORED_COLUMNS;
  source_class->load = cs_file_source_load;
  source_class->dup_title = cs_file_source_dup_title;
  source_class->list_columns = cs_file_source_list_columns;
}

static void
cs_file_source_init (CsFileSource *self)
{
}

CsViewSource *
cs_file_source_new (GFile *file)
{
  CsFileSource *self = g_object_new (CS_TYPE_FILE_SOURCE, NULL);

  self->file = g_object_ref (file);
  return CS_VIEW_SOURCE (self);
}

GFile *
cs_view_source_get_main_file (CsViewSource *source)
{
  return CS_IS_FILE_SOURCE (source) ? CS_FILE_SOURCE (source)->main_file : NULL;
}

gboolean
cs_view_source_has_file (CsViewSource *source, GFile *file)
{
  GFile *main_file = cs_view_source_get_main_file (source);

  return CS_IS_FILE_SOURCE (source)
         && (g_file_equal (file, CS_FILE_SOURCE (source)->file)
             || (main_file != NULL && g_file_equal (file, main_file)));
}

#include "app/state/cs-view-source.h"

#include <glib/gi18n.h>

#include "app/state/cs-locations.h"
#include "remote/cs-remote-profile.h"
#include "report/cs-folded-names.h"

typedef struct
{
  CsOpening *opening;
  GError *obstacle;
  GPtrArray *families;
} CsViewSourcePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (CsViewSource, cs_view_source, G_TYPE_OBJECT)

static CsViewSourcePrivate *
get_private (CsViewSource *self)
{
  return cs_view_source_get_instance_private (self);
}

static void
cs_view_source_finalize (GObject *object)
{
  CsViewSourcePrivate *priv = get_private (CS_VIEW_SOURCE (object));

  g_clear_pointer (&priv->opening, cs_opening_free);
  g_clear_pointer (&priv->families, g_ptr_array_unref);
  g_clear_error (&priv->obstacle);

  G_OBJECT_CLASS (cs_view_source_parent_class)->finalize (object);
}

static void
cs_view_source_class_init (CsViewSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_view_source_finalize;
}

static void
cs_view_source_init (CsViewSource *self)
{
}

void
cs_view_source_set_outcome (CsViewSource *self, CsOpening *opening, GError *obstacle)
{
  if (opening != NULL)
    cs_symbols_prepare_folding (
      cs_experiment_get_tree (cs_view_get_experiment (opening->view))->symbols);
  *get_private (self) = (CsViewSourcePrivate){
    opening, obstacle,
    opening != NULL ? cs_list_metric_families (cs_view_get_experiment (opening->view)) : NULL
  };
}

CsViewSource *
cs_view_source_load (CsViewSource *self, CsProgress *progress, GError **error)
{
  return CS_VIEW_SOURCE_GET_CLASS (self)->load (self, progress, error);
}

const CsOpening *
cs_view_source_get_opening (CsViewSource *self)
{
  return get_private (self)->opening;
}

const GError *
cs_view_source_get_obstacle (CsViewSource *self)
{
  return get_private (self)->obstacle;
}

gboolean
cs_view_source_has (CsViewSource *self, CsFeatures feature)
{
  return (CS_VIEW_SOURCE_GET_CLASS (self)->features & feature) != 0;
}

char *
cs_view_source_dup_title (CsViewSource *self)
{
  return CS_VIEW_SOURCE_GET_CLASS (self)->dup_title (self);
}

CsExperiment *
cs_view_source_get_experiment (CsViewSource *self)
{
  const CsOpening *opening = get_private (self)->opening;

  return opening != NULL ? cs_view_get_experiment (opening->view) : NULL;
}

const GPtrArray *
cs_view_source_get_families (CsViewSource *self)
{
  return get_private (self)->families;
}

GPtrArray *
cs_view_source_list_columns (CsViewSource *self)
{
  return CS_VIEW_SOURCE_GET_CLASS (self)->list_columns (self);
}

void
cs_view_source_add_metrics (CsViewSource *self, CsQuery *query)
{
  const CsViewSourceClass *klass = CS_VIEW_SOURCE_GET_CLASS (self);

  if (klass->add_metrics != NULL)
    klass->add_metrics (self, query);
}

CsMetric *
cs_view_source_adapt_column (CsViewSource *self, CsMetric *column, CsViewKind from, CsViewKind to)
{
  const CsViewSourceClass *klass = CS_VIEW_SOURCE_GET_CLASS (self);

  return klass->adapt_column != NULL ? klass->adapt_column (self, column, from, to) : column;
}

CsColumnTraits
cs_view_source_describe_column (CsViewSource *self, const CsMetric *column)
{
  const CsViewSourceClass *klass = CS_VIEW_SOURCE_GET_CLASS (self);
  CsColumnTraits traits = { 0 };

  if (klass->describe_column != NULL)
    traits = klass->describe_column (self, column);
  traits.family = cs_find_metric_family (get_private (self)->families, column);
  return traits;
}

CsKindTraits
cs_view_source_describe_kind (CsViewSource *self, CsViewKind kind)
{
  const CsViewSourceClass *klass = CS_VIEW_SOURCE_GET_CLASS (self);

  return klass->describe_kind != NULL ? klass->describe_kind (self, kind) : (CsKindTraits){ 0 };
}

char *
cs_view_source_dup_badge (CsViewSource *self, const CsView *view, CsRow row)
{
  const CsViewSourceClass *klass = CS_VIEW_SOURCE_GET_CLASS (self);

  return klass->dup_badge != NULL ? klass->dup_badge (self, view, row) : NULL;
}

CsChart *
cs_view_source_read_chart (CsViewSource *self,
                           const CsView *view,
                           CsRow row,
                           CsCost cost,
                           CsProgress *progress,
                           GError **error)
{
  return CS_VIEW_SOURCE_GET_CLASS (self)->read_chart (self, view, row, cost, progress, error);
}

CsRow
cs_view_source_find_row (CsViewSource *self,
                         const CsView *view,
                         CsViewSource *other,
                         const CsView *other_view,
                         CsRow row)
{
  const CsViewSourceClass *klass = CS_VIEW_SOURCE_GET_CLASS (self);

  return klass->find_row != NULL ? klass->find_row (self, view, other, other_view, row) : CS_NO_ROW;
}

CsExperiment *
cs_profile_file_read (GFile *file, CsProgress *progress, GError **error)
{
  g_autofree char *path = cs_file_dup_location (file);
  g_autoptr (CsExperiment) experiment =
    path != NULL ? cs_open_location (path, 0, progress, error) : NULL;

  if (path == NULL)
    g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      _ ("The profile is neither on this computer nor on a mounted file system."));

  /* The main loop asks for every metric's total. */
  return experiment != NULL
             && cs_totals_load (cs_experiment_get_totals (experiment), progress, error)
           ? g_steal_pointer (&experiment)
           : NULL;
}

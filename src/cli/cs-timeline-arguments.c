#include "cli/cs-timeline-arguments.h"

#include <glib/gi18n.h>

#include "analysis/cs-context-set.h"
#include "analysis/trace/cs-marked-time.h"
#include "analysis/trace/cs-marks.h"
#include "model/cs-error.h"
#include "report/cs-text.h"

void
cs_timeline_arguments_clear (CsTimelineArguments *self)
{
  g_clear_pointer (&self->highlight, g_free);
  g_clear_pointer (&self->sort, g_free);
  g_clear_pointer (&self->paints, g_strfreev);
  g_clear_pointer (&self->overrides, g_ptr_array_unref);
}

gboolean
cs_timeline_arguments_check (CsTimelineArguments *self, CsInvocation *invocation, GError **error)
{
  if (!cs_picture_arguments_parse (&invocation->picture, CS_FIELDS_OF_TIMELINE, error))
    return FALSE;
  if (invocation->picture.output == NULL)
    return (self->highlight == NULL && self->sort == NULL && self->paints == NULL)
           || cs_fail (
             error, CS_ERROR_USAGE,
             _ ("--highlight, --sort-lines and --paint describe a picture; give -o FILE"));
  if (self->highlight != NULL && !g_utf8_validate (self->highlight, -1, NULL))
    return cs_fail (error, CS_ERROR_USAGE, _ ("--highlight takes text in UTF-8"));
  if (self->sort != NULL && !g_utf8_validate (self->sort, -1, NULL))
    return cs_fail (error, CS_ERROR_USAGE, _ ("--sort-lines takes text in UTF-8"));

  return cs_parse_colors ("--paint", self->paints, &self->overrides, error);
}

static GByteArray *
mark_functions (const CsTree *tree, const char *option, const char *pattern, GError **error)
{
  g_autoptr (CsGlob) glob = cs_glob_new (pattern);
  g_autoptr (CsContextSet) set = cs_context_set_new_for_functions (tree, glob);
  GByteArray *marks =
    cs_mark_contexts (tree, NULL, cs_context_set_get_rows (set, CS_COST_INCLUSIVE));

  if (marks == NULL)
    cs_fail (error, CS_ERROR_USAGE, _ ("%s: no function matches “%s”"), option, pattern);
  return marks;
}

static CsTraceRegion *
dup_sorted (CsTraceRegion *region, const char *pattern, CsProgress *progress, GError **error)
{
  g_autofree char *name = cs_text_dup_printable (pattern);
  g_autoptr (GByteArray) marks =
    mark_functions (cs_trace_get_tree (region->trace), "--sort-lines", pattern, error);
  g_autoptr (CsTrackOrder) order =
    marks != NULL ? cs_order_tracks (region->trace, region->range, marks, name, progress, error)
                  : NULL;

  return order != NULL ? cs_trace_region_new_in_order (region, order) : NULL;
}

gboolean
cs_timeline_arguments_draw (const CsTimelineArguments *self,
                            CsInvocation *invocation,
                            CsTraceRegion *region,
                            CsStackCut *cut,
                            GError **error)
{
  g_autoptr (CsProcedureColors) automatic = cs_procedure_colors_new (region->trace, NULL);
  g_autoptr (CsProcedureColors) colors = cs_procedure_colors_override (automatic, self->overrides);
  CsTimelineOptions options = { region, cut, colors, NULL, self->highlight };
  g_autoptr (GByteArray) marks = NULL;
  g_autoptr (CsTraceRegion) sorted = NULL;
  g_autoptr (CsChart) chart = NULL;

  if (self->highlight != NULL)
    {
      options.marked = marks = mark_functions (cut->tree, "--highlight", self->highlight, error);
      if (marks == NULL)
        return FALSE;
    }
  if (self->sort != NULL)
    {
      options.region = sorted = dup_sorted (region, self->sort, invocation->progress, error);
      if (sorted == NULL)
        return FALSE;
    }

  chart = cs_timeline_chart_new (&options);
  return cs_invocation_draw (invocation, chart, error);
}

#include "cli/cs-timeline-arguments.h"

#include <glib/gi18n.h>

#include "analysis/cs-context-set.h"
#include "model/cs-error.h"

void
cs_timeline_arguments_clear (CsTimelineArguments *self)
{
  g_clear_pointer (&self->highlight, g_free);
  g_clear_pointer (&self->paints, g_strfreev);
  g_clear_pointer (&self->overrides, g_ptr_array_unref);
}

gboolean
cs_timeline_arguments_check (CsTimelineArguments *self, CsInvocation *invocation, GError **error)
{
  if (!cs_picture_arguments_parse (&invocation->picture, CS_FIELDS_OF_TIMELINE, error))
    return FALSE;
  if (invocation->picture.output == NULL)
    return (self->highlight == NULL && self->paints == NULL)
           || cs_fail (error, CS_ERROR_USAGE,
                       _ ("--highlight and --paint describe a picture; give -o FILE"));
  if (self->highlight != NULL && !g_utf8_validate (self->highlight, -1, NULL))
    return cs_fail (error, CS_ERROR_USAGE, _ ("--highlight takes text in UTF-8"));

  return cs_parse_colors ("--paint", self->paints, &self->overrides, error);
}

gboolean
cs_timeline_arguments_draw (const CsTimelineArguments *self,
                            CsInvocation *invocation,
                            CsTraceRegion *region,
                            CsStackCut *cut,
                            GError **error)
{
  g_autoptr (CsProcedureColors) automatic = cs_procedure_colors_new (region->trace);
  g_autoptr (CsProcedureColors) colors = cs_procedure_colors_override (automatic, self->overrides);
  CsTimelineOptions options = { region, cut, colors, NULL, self->highlight };
  g_autoptr (CsContextSet) marked = NULL;
  g_autoptr (CsChart) chart = NULL;

  if (self->highlight != NULL)
    {
      g_autoptr (CsGlob) glob = cs_glob_new (self->highlight);

      marked = cs_context_set_new_for_functions (cut->tree, glob);
      options.marked = cs_context_set_get_rows (marked, CS_COST_INCLUSIVE);
      if (options.marked->len == 0)
        return cs_fail (error, CS_ERROR_USAGE, _ ("--highlight: no function matches “%s”"),
                        self->highlight);
    }

  chart = cs_timeline_chart_new (&options);
  return cs_invocation_draw (invocation, chart, error);
}

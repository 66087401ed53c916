#include "app/timeline/cs-trace-request.h"

CsTraceRequest *
cs_trace_request_copy (const CsTraceRequest *self)
{
  cs_trace_region_ref (self->region);
  cs_stack_cut_ref (self->cut);
  if (self->options.marked != NULL)
    g_byte_array_ref ((GByteArray *) self->options.marked);
  if (self->colors != NULL)
    cs_procedure_colors_ref (self->colors);
  return g_memdup2 (self, sizeof *self);
}

void
cs_trace_request_free (gpointer data)
{
  CsTraceRequest *self = data;

  cs_trace_region_unref (self->region);
  cs_stack_cut_unref (self->cut);
  if (self->options.marked != NULL)
    g_byte_array_unref ((GByteArray *) self->options.marked);
  g_clear_pointer (&self->colors, cs_procedure_colors_unref);
  g_free (self);
}

static gboolean
are_equal (const CsTraceRequest *a, const CsTraceRequest *b)
{
  return cs_trace_region_equal (a->region, b->region) && a->cut == b->cut
         && a->options.width == b->options.width && a->options.height == b->options.height
         && a->options.marked == b->options.marked && a->options.is_coarse == b->options.is_coarse
         && a->colors == b->colors && a->palette == b->palette;
}

gboolean
cs_trace_request_update (CsTraceRequest **asked, const CsTraceRequest *requested)
{
  if (*asked != NULL && are_equal (*asked, requested))
    return FALSE;

  g_clear_pointer (asked, cs_trace_request_free);
  *asked = cs_trace_request_copy (requested);
  return TRUE;
}

#include "measure/database/cs-v4-output.h"
#include "measure/database/cs-v4-writers.h"

#define HEADER_SIZE 32
#define LINE_SIZE 24
#define MOMENT_SIZE 12

static const GArray *
get_trace (const CsDraft *draft, guint thread)
{
  return ((const CsDraftThread *) draft->threads->pdata[thread])->trace;
}

static void
put_lines (CsV4Output *out, const CsDraft *draft)
{
  const guint n_lines = draft->threads->len;
  const guint64 lines = cs_v4_output_begin_section (out) + HEADER_SIZE;
  guint64 start = lines + (guint64) n_lines * LINE_SIZE;
  gint64 first = G_MAXINT64;
  gint64 last = 0;

  for (guint i = 0; i < n_lines; i++)
    {
      const GArray *trace = get_trace (draft, i);

      if (trace->len == 0)
        continue;

      first = MIN (first, g_array_index (trace, CsDraftMoment, 0).time);
      last = MAX (last, g_array_index (trace, CsDraftMoment, trace->len - 1).time);
    }

  CS_V4_PUT (out, "QIB...QQ", lines, n_lines, LINE_SIZE, MIN (first, last), last);
  for (guint i = 0; i < n_lines; i++)
    {
      const guint64 end = start + (guint64) get_trace (draft, i)->len * MOMENT_SIZE;

      CS_V4_PUT (out, "I....QQ", i + 1, start, end);
      start = end;
    }
  cs_v4_output_end_section (out, CS_V4_TRACE_LINES);
}

gboolean
cs_v4_write_trace (const CsDraft *draft, const char *folder, GError **error)
{
  CsV4Output out;

  cs_v4_output_open (&out, folder, CS_V4_TRACE, 1);
  put_lines (&out, draft);
  for (guint i = 0; i < draft->threads->len; i++)
    {
      const GArray *trace = get_trace (draft, i);
      const CsDraftMoment *moments = (const CsDraftMoment *) trace->data;

      for (guint j = 0; j < trace->len; j++)
        CS_V4_PUT (&out, "QI", moments[j].time, moments[j].context);
    }
  return cs_v4_output_close (&out, error);
}

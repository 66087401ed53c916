#include "analysis/trace/cs-line-choice.h"

static GPtrArray *
parse_pattern (const char *pattern)
{
  GPtrArray *globs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_pattern_spec_free);
  g_autofree char *folded = g_ascii_strdown (pattern, -1);
  g_auto (GStrv) parts = g_strsplit (folded, ",", -1);

  for (guint i = 0; parts[i] != NULL; i++)
    {
      const char *part = g_strstrip (parts[i]);
      g_autofree char *padded = g_strdup_printf ("* %s *", part);

      if (*part != '\0')
        g_ptr_array_add (globs, g_pattern_spec_new (padded));
    }
  return globs;
}

static gboolean
matches (const GPtrArray *globs, const CsThreadList *threads, guint line)
{
  g_autofree char *label = cs_thread_list_dup_label (threads, line);
  g_autofree char *folded = g_ascii_strdown (label, -1);
  g_autofree char *padded = g_strdup_printf (" %s ", folded);

  for (guint i = 0; i < globs->len; i++)
    if (g_pattern_spec_match_string (g_ptr_array_index (globs, i), padded))
      return TRUE;
  return FALSE;
}

GArray *
cs_choose_lines (const CsTrace *trace, const CsLineChoice *choice)
{
  const CsThreadList *threads = cs_trace_get_threads (trace);
  g_autoptr (GPtrArray) globs = parse_pattern (choice->pattern);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint line = 0; line < cs_thread_list_get_length (threads); line++)
    {
      const gboolean is_gpu = cs_thread_list_get (threads, line)->is_gpu_stream;
      const gboolean is_empty =
        cs_time_range_get_length (cs_trace_get_line (trace, line)->extent) == 0;

      if ((is_gpu ? choice->takes_gpu : choice->takes_cpu) && (!is_empty || choice->takes_empty)
          && (globs->len == 0 || matches (globs, threads, line)))
        g_array_append_val (lines, line);
    }
  return lines;
}

guint
cs_lines_find (const GArray *lines, guint line)
{
  guint low = 0;
  guint high = lines->len;

  while (low < high)
    {
      const guint middle = low + (high - low) / 2;

      if (g_array_index (lines, guint, middle) < line)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gboolean
cs_lines_contain (const GArray *lines, guint line)
{
  const guint position = cs_lines_find (lines, line);

  return position < lines->len && g_array_index (lines, guint, position) == line;
}

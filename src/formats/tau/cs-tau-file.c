#include "formats/tau/cs-tau-file.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "formats/cs-line-reader.h"
#include "model/cs-error.h"

#define SIGNATURE " templated_functions"
#define METRIC_MARK "_MULTI_"
#define GROUP_MARK " GROUP=\""

char *
cs_tau_dup_metric (const char *text, guint64 *n_lines)
{
  char *rest;

  *n_lines = g_ascii_strtoull (text, &rest, 10);
  if (rest == text || !g_str_has_prefix (rest, SIGNATURE))
    return NULL;

  /* The oldest files do not name it. */
  rest += strlen (SIGNATURE);
  if (!g_str_has_prefix (rest, METRIC_MARK))
    return g_strdup (g_str_has_prefix (rest, "_hw_counters") ? "counter" : "TIME");

  rest += strlen (METRIC_MARK);
  return g_utf8_make_valid (rest, (gssize) strcspn (rest, "\r\n"));
}

static gboolean
has_group (const char *groups, const char *requested)
{
  for (const char *at = groups; (at = strstr (at, requested)) != NULL; at++)
    if (strchr ("\"| ", at[-1]) != NULL && strchr ("\"| ", at[strlen (requested)]) != NULL)
      return TRUE;
  return FALSE;
}

/* From the right, since a name can hold anything. */
static gboolean
add_line (CsTauFile *self, char *text)
{
  CsTauLine line;
  double unused;
  double *const numbers[] = { &line.calls, &line.callees, &line.exclusive, &line.inclusive,
                              &unused };
  char *groups = g_strrstr (text, GROUP_MARK);
  char *quote;
  char *at;

  if (*text != '"' || groups == NULL || !g_str_has_suffix (groups + strlen (GROUP_MARK), "\""))
    return FALSE;

  *groups++ = '\0';
  quote = strrchr (text, '"');
  at = quote + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      const char *start = at;

      *numbers[i] = g_ascii_strtod (start, &at);
      if (*start != ' ' || at == start || !isfinite (*numbers[i]))
        return FALSE;
    }
  if (quote == text || at[strspn (at, " ")] != '\0')
    return FALSE;

  line.name = g_string_chunk_insert_len (self->names, text + 1, quote - text - 1);
  line.is_mpi = has_group (groups, "MPI");
  g_array_append_vals (self->lines, &line, !has_group (groups, "TAU_PARAM"));
  return TRUE;
}

static char *
next_filled_line (CsLineReader *reader)
{
  gsize length = 0;
  char *line;

  do
    line = cs_line_reader_next (reader, &length);
  while (line != NULL && length == 0);
  return line;
}

/* What follows the timers are statistics of other things than cost. */
static gboolean
read_timers (CsTauFile *self,
             CsLineReader *reader,
             guint64 n_lines,
             const char *path,
             GError **error)
{
  char *line = next_filled_line (reader);

  if (line != NULL && *line == '#')
    {
      self->metadata = g_strdup (line);
      line = next_filled_line (reader);
    }
  for (; line != NULL && n_lines > 0 && add_line (self, line); n_lines--)
    line = next_filled_line (reader);

  if (!cs_line_reader_check (reader, error))
    return FALSE;
  if (line == NULL && n_lines > 0)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file is cut short, or still being written"));
  return (n_lines == 0 && (line == NULL || *line != '"'))
         || cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                             _ ("the file is damaged or cut short: line %llu is not one of the "
                                "timers that its first line announces"),
                             (unsigned long long) cs_line_reader_get_number (reader));
}

CsTauFile *
cs_tau_file_read (const char *path, GError **error)
{
  g_autoptr (CsLineReader) reader = cs_line_reader_open (path, NULL, error);
  g_autoptr (CsTauFile) self = g_new (CsTauFile, 1);
  const char *first = reader != NULL ? next_filled_line (reader) : NULL;
  guint64 n_lines;

  *self = (CsTauFile){ .lines = g_array_new (FALSE, FALSE, sizeof (CsTauLine)),
                       .names = g_string_chunk_new (4096) };
  if (first == NULL)
    return reader != NULL && cs_line_reader_check (reader, error) ? g_steal_pointer (&self) : NULL;

  self->metric = cs_tau_dup_metric (first, &n_lines);
  if (self->metric == NULL)
    cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                     _ ("not a TAU profile, although it has the name of one"));
  else if (read_timers (self, reader, n_lines, path, error))
    return g_steal_pointer (&self);
  return NULL;
}

void
cs_tau_file_free (CsTauFile *self)
{
  g_free (self->metric);
  g_free (self->metadata);
  g_array_unref (self->lines);
  g_string_chunk_free (self->names);
  g_free (self);
}

char *
cs_tau_file_dup_attribute (const CsTauFile *self, const char *name)
{
  g_autofree char *mark = g_strconcat ("<name>", name, "</name><value>", NULL);
  const char *found = self->metadata != NULL ? strstr (self->metadata, mark) : NULL;

  return found != NULL ? g_utf8_make_valid (found + strlen (mark),
                                            (gssize) strcspn (found + strlen (mark), "<"))
                       : NULL;
}

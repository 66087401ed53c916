#include "report/flame/cs-folded-stacks.h"

#include <float.h>

#include "model/cs-folded-evidence.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/flame/cs-flame-parts.h"

/* Differences below these shares of a row come from values stored with six digits, and from adding
 * doubles. */
#define STORED_ROUNDING 2e-5
#define SUM_ROUNDING 1e-12

/* The rows that have the same names all the way from the root. */
typedef struct
{
  char *name;
  GArray *parts;
  gsize prefix_length;
  guint depth;
} Stack;

typedef struct
{
  GOutputStream *stream;
  const CsView *view;
  const CsMetric *metric;
  const CsMetric *exclusive; /* or NULL */
  guint max_depth;
  gboolean is_reversed;
  GPtrArray *pending;
  GString *frames;
  CsFoldedEvidence *evidence;
} Writer;

static void
stack_free (Stack *self)
{
  g_free (self->name);
  g_array_unref (self->parts);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stack, stack_free)

static char *
dup_name (const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);
  g_autofree char *name = cs_scope_dup_name (&scope);

  return *name != '\0' ? g_strdelimit (cs_text_dup_printable (name), ";", ':')
                       : g_strdup ("<unknown>");
}

static Stack *
push (const Writer *writer, const char *name, guint depth)
{
  Stack *stack = g_new (Stack, 1);

  *stack = (Stack){ g_strdup (name), g_array_new (FALSE, FALSE, sizeof (CsFlamePart)),
                    writer->frames->len, depth };
  g_ptr_array_add (writer->pending, stack);
  return stack;
}

static void
append_frame (GString *line, const char *name)
{
  if (line->len > 0)
    g_string_append_c (line, ';');
  g_string_append (line, name);
}

/* Without an exponent, which the tools that read folded stacks do not expect. */
static void
append_number (GString *line, double value)
{
  char text[2 * DBL_MAX_10_EXP];
  char format[16];
  const char *exact = cs_format_exact (text, value);
  const char *exponent = strchr (exact, 'e');

  if (exponent != NULL)
    {
      const int n_decimals = MAX ((int) (exponent - exact) - (int) strlen ("0."), 0);

      g_snprintf (format, sizeof format, "%%.%df",
                  MAX (n_decimals - (int) g_ascii_strtoll (exponent + 1, NULL, 10), 0));
      exact = g_ascii_formatd (text, sizeof text, format, value);
    }
  g_string_append (line, exact);
}

static void
append_reversed (GString *text, const GString *frames)
{
  gsize end = frames->len;

  for (gsize i = frames->len; i > 0; i--)
    if (frames->str[i - 1] == ';')
      {
        g_string_append_len (text, frames->str + i, (gssize) (end - i));
        g_string_append_c (text, ';');
        end = i - 1;
      }
  g_string_append_len (text, frames->str, (gssize) end);
}

/* @frame (optional) goes on top of the current stack. */
static gboolean
write_line (const Writer *writer, const char *frame, double value, GError **error)
{
  GString *frames = writer->frames;
  const gsize length = frames->len;
  g_autoptr (GString) line = NULL;

  if (!(value > 0))
    return TRUE;

  if (frame != NULL || length == 0)
    append_frame (frames, frame != NULL ? frame : "<other>");
  line = g_string_sized_new (frames->len + G_ASCII_DTOSTR_BUF_SIZE);
  if (writer->is_reversed)
    append_reversed (line, frames);
  else
    g_string_append (line, frames->str);
  g_string_truncate (frames, length);

  /* Otherwise it would be a comment. */
  if (*line->str == '#')
    g_string_prepend_c (line, ' ');
  cs_folded_evidence_add (writer->evidence, line->str, line->len);
  g_string_append_c (line, ' ');
  append_number (line, value);
  g_string_append_c (line, '\n');
  return g_output_stream_write_all (writer->stream, line->str, line->len, NULL, NULL, error);
}

/* Splits the @rest that the callees of @part leave, and adds it to @own and @pruned. */
static void
share_rest (const Writer *writer, const CsFlamePart *part, double rest, double *own, double *pruned)
{
  const CsKind kind = cs_view_get_scope (writer->view, part->row).kind;
  double stored;

  if (writer->exclusive == NULL || !(cs_kind_is_frame (kind) || kind == CS_KIND_ENTRY))
    {
      *own += rest > (writer->exclusive != NULL ? STORED_ROUNDING : SUM_ROUNDING) * part->value
                ? rest
                : 0;
      return;
    }

  stored = fmax (cs_view_get_value (writer->view, part->row, writer->exclusive), 0);
  if (fabs (rest - stored) <= STORED_ROUNDING * part->value)
    {
      *own += stored;
    }
  else if (rest > 0)
    {
      *own += fmin (stored, rest);
      *pruned += fmax (rest - stored, 0);
    }
}

/* Returns their sum. @callees leads from a name to its Stack. */
static double
push_callees (const Writer *writer, CsRow row, guint depth, GHashTable *callees)
{
  g_autoptr (GArray) parts = cs_flame_list_parts (writer->view, row, writer->metric, TRUE);
  double sum = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const CsFlamePart *part = &g_array_index (parts, CsFlamePart, i);
      g_autofree char *name = dup_name (writer->view, part->row);
      Stack *callee = g_hash_table_lookup (callees, name);

      if (callee == NULL)
        {
          callee = push (writer, name, depth);
          g_hash_table_insert (callees, callee->name, callee);
        }
      g_array_append_vals (callee->parts, part, 1);
      sum += part->value;
    }
  return sum;
}

static int
compare_backwards (const void *first, const void *second)
{
  return strcmp ((*(Stack *const *) second)->name, (*(Stack *const *) first)->name);
}

static gboolean
write_stack (const Writer *writer, const Stack *stack, GError **error)
{
  g_autoptr (GHashTable) callees = g_hash_table_new (g_str_hash, g_str_equal);
  const guint first = writer->pending->len;
  double own = 0;
  double pruned = 0;

  g_string_truncate (writer->frames, stack->prefix_length);
  append_frame (writer->frames, stack->name);
  for (guint i = 0; i < stack->parts->len; i++)
    {
      const CsFlamePart *part = &g_array_index (stack->parts, CsFlamePart, i);

      if (stack->depth == writer->max_depth)
        own += part->value;
      else
        share_rest (writer, part,
                    part->value - push_callees (writer, part->row, stack->depth + 1, callees), &own,
                    &pruned);
    }

  qsort (writer->pending->pdata + first, writer->pending->len - first, sizeof (Stack *),
         compare_backwards);
  return write_line (writer, NULL, own, error) && write_line (writer, "<pruned>", pruned, error);
}

static const CsMetric *
find_exclusive (const CsExperiment *experiment, const CsMetric *metric)
{
  return cs_metric_get_info (metric)->cost == CS_COST_INCLUSIVE
           ? cs_experiment_find_sum (experiment, metric, CS_COST_EXCLUSIVE)
           : NULL;
}

void
cs_folded_stacks_add_metrics (CsQuery *query,
                              const CsExperiment *experiment,
                              const CsMetric *metric)
{
  cs_query_add_metric (query, metric);
  cs_query_add_metric (query, find_exclusive (experiment, metric));
}

gboolean
cs_write_folded_stacks (GOutputStream *stream,
                        const CsView *view,
                        const CsFoldOptions *options,
                        GError **error)
{
  const CsRow root = options->root;
  const CsMetric *metric = options->metric;
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func ((GDestroyNotify) stack_free);
  g_autoptr (GString) frames = g_string_new (NULL);
  g_autofree char *name = root != CS_ROOT_ROW ? dup_name (view, root) : g_strdup ("");
  const CsMetric *exclusive = find_exclusive (cs_view_get_experiment (view), metric);
  CsFoldedEvidence evidence = { 0 };
  const Writer writer = {
    stream,  view,   metric,   exclusive, options->max_depth, options->is_reversed,
    pending, frames, &evidence
  };
  const CsFlamePart whole = { root, cs_view_get_value (view, root, metric) };

  g_array_append_vals (push (&writer, name, 0)->parts, &whole, 1);
  while (pending->len > 0)
    {
      g_autoptr (Stack) stack = g_ptr_array_steal_index (pending, pending->len - 1);

      if (!write_stack (&writer, stack, error))
        return FALSE;
    }

  if (evidence.n_stacks == 0
      || (cs_folded_evidence_is_convincing (&evidence) && evidence.n_numbered < evidence.n_stacks))
    return TRUE;
  return g_output_stream_printf (stream, NULL, NULL, error, CS_FOLDED_MARK " 0\n");
}

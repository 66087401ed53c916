#include "support/cs-sketch.h"

#include <string.h>

#define INDENT 2

static GStrv
split_words (const char *line)
{
  g_autoptr (GError) error = NULL;
  GStrv words = NULL;

  g_shell_parse_argv (line, NULL, &words, &error);
  g_assert_no_error (error);
  return words;
}

static gint64
find_id (char *const *words, const char *key)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (g_str_has_prefix (words[i], key))
      return g_ascii_strtoll (words[i] + strlen (key), NULL, 10);
  return CS_UNKNOWN_ID;
}

static void
add_thread (CsSketch *self, const char *line)
{
  g_auto (GStrv) words = split_words (line);
  const gboolean is_stream = find_id (words, "stream=") != CS_UNKNOWN_ID;
  const CsThread thread = {
    .node = find_id (words, "node="),
    .rank = find_id (words, "rank="),
    .thread = find_id (words, is_stream ? "stream=" : "thread="),
    .gpu_context = find_id (words, "context="),
    .process = CS_UNKNOWN_ID,
    .is_gpu_stream = is_stream,
  };

  g_array_append_val (self->threads, thread);
}

static gsize
locate_cost (const CsSketch *self, guint position, CsSketchScope scope, guint metric, guint thread)
{
  g_assert_cmpuint (metric, <, self->metrics->len);
  g_assert_cmpuint (thread, <, self->threads->len);

  return (((gsize) position * CS_SKETCH_N_SCOPES + scope) * self->metrics->len + metric)
           * self->threads->len
         + thread;
}

static double *
get_costs (const CsSketch *self, guint position, CsSketchScope scope)
{
  return &g_array_index (self->costs, double, locate_cost (self, position, scope, 0, 0));
}

static void
append_context (CsSketch *self, const CsSketchContext *context)
{
  g_array_append_vals (self->contexts, context, 1);
  g_array_set_size (self->costs, locate_cost (self, self->contexts->len, 0, 0, 0));
}

static CsKind
parse_kind (const char *word)
{
  for (CsKind kind = CS_KIND_ENTRY; kind <= CS_KIND_LINE; kind++)
    if (g_str_equal (word, cs_kind_to_string (kind)))
      return kind;
  g_error ("“%s” is no kind of context", word);
}

static void
parse_costs (CsSketch *self, char *const *words)
{
  const guint position = self->contexts->len - 1;

  for (guint metric = 0, thread = 0; *words != NULL; words++)
    if (g_str_equal (*words, "/"))
      {
        metric++;
        thread = 0;
      }
    else
      {
        const gsize index = locate_cost (self, position, CS_SKETCH_POINT, metric, thread++);

        g_array_index (self->costs, double, index) = g_ascii_strtod (*words, NULL);
      }
}

static void
add_context (CsSketch *self, guint parent, const char *line)
{
  g_auto (GStrv) words = split_words (line);
  char **word = words + 2;
  CsSketchContext context = {
    .parent = parent,
    .id = g_ascii_strtoull (words[0], NULL, 10),
    .kind = parse_kind (words[1]),
    .name = "",
    .module = "/bin/app",
    .file = "",
  };

  if (!cs_kind_is_statement (context.kind))
    context.name = g_string_chunk_insert_const (self->texts, *word++);

  for (; *word != NULL && !g_str_equal (*word, "="); word++)
    if (g_str_has_prefix (*word, "in="))
      context.module = g_string_chunk_insert_const (self->texts, *word + strlen ("in="));
    else
      {
        const char *colon = strrchr (*word, ':');

        g_assert_nonnull (colon);
        context.file = g_string_chunk_insert_len (self->texts, *word, colon - *word);
        context.line = g_ascii_strtoull (colon + 1, NULL, 10);
      }

  append_context (self, &context);
  if (*word != NULL)
    parse_costs (self, word + 1);
}

static void
propagate_costs (CsSketch *self)
{
  for (guint position = self->contexts->len; position-- > 0;)
    {
      const CsSketchContext *context = cs_sketch_get_context (self, position);
      const gboolean is_nested_loop =
        context->kind == CS_KIND_LOOP
        && cs_sketch_get_context (self, context->parent)->kind == CS_KIND_LOOP;

      for (guint i = 0; i < self->metrics->len * self->threads->len; i++)
        {
          double function;

          for (CsSketchScope scope = CS_SKETCH_FUNCTION; scope < CS_SKETCH_N_SCOPES; scope++)
            get_costs (self, position, scope)[i] += get_costs (self, position, CS_SKETCH_POINT)[i];
          if (position == 0)
            continue;

          function = cs_kind_is_statement (context->kind)
                       ? get_costs (self, position, CS_SKETCH_FUNCTION)[i]
                       : 0;
          get_costs (self, context->parent, CS_SKETCH_FUNCTION)[i] += function;
          get_costs (self, context->parent, CS_SKETCH_LEX_AWARE)[i] +=
            is_nested_loop ? 0 : function;
          get_costs (self, context->parent, CS_SKETCH_EXECUTION)[i] +=
            get_costs (self, position, CS_SKETCH_EXECUTION)[i];
        }
    }
}

CsSketch *
cs_sketch_parse (const char *text)
{
  CsSketch *self = g_new (CsSketch, 1);
  g_auto (GStrv) lines = g_strsplit_set (text, "\n", -1);
  g_autofree guint *parent_at_depth = g_new0 (guint, g_strv_length (lines) + 1);
  char **line = lines;

  self->metrics = g_ptr_array_new_with_free_func (g_free);
  self->threads = g_array_new (FALSE, FALSE, sizeof (CsThread));
  self->contexts = g_array_new (FALSE, FALSE, sizeof (CsSketchContext));
  self->costs = g_array_new (FALSE, TRUE, sizeof (double));
  self->texts = g_string_chunk_new (256);

  for (; *line != NULL && g_str_has_prefix (*line, "metric "); line++)
    g_ptr_array_add (self->metrics, g_strdup (*line + strlen ("metric ")));
  for (; *line != NULL && g_str_has_prefix (*line, "thread "); line++)
    add_thread (self, *line);
  if (self->metrics->len == 0)
    g_ptr_array_add (self->metrics, g_strdup ("CPUTIME (sec)"));
  if (self->threads->len == 0)
    add_thread (self, "thread=0");

  append_context (self, &(CsSketchContext){ .name = "", .module = "", .file = "" });
  for (; *line != NULL && **line != '\0'; line++)
    {
      const gsize depth = strspn (*line, " ") / INDENT;

      parent_at_depth[depth + 1] = self->contexts->len;
      add_context (self, parent_at_depth[depth], *line);
    }

  propagate_costs (self);
  return self;
}

void
cs_sketch_free (CsSketch *self)
{
  g_ptr_array_unref (self->metrics);
  g_array_unref (self->threads);
  g_array_unref (self->contexts);
  g_array_unref (self->costs);
  g_string_chunk_free (self->texts);
  g_free (self);
}

const CsSketchContext *
cs_sketch_get_context (const CsSketch *self, guint position)
{
  return &g_array_index (self->contexts, CsSketchContext, position);
}

double
cs_sketch_get_cost (const CsSketch *self,
                    guint position,
                    CsSketchScope scope,
                    guint metric,
                    guint thread)
{
  double sum = 0;

  for (guint i = 0; i < self->threads->len; i++)
    if (thread == i || thread == CS_SKETCH_ALL_THREADS)
      sum += g_array_index (self->costs, double, locate_cost (self, position, scope, metric, i));
  return sum;
}

#include "formats/folded/cs-folded-open.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/building/cs-builder.h"
#include "formats/cs-line-reader.h"
#include "model/cs-error.h"

#define MAX_VALUES 2

/* A first line that outlasts the start of the file must have so many frames. */
#define LEAST_FRAMES_OF_LONG_LINE 50

/* What the lines of a text say for and against its being folded stacks. */
typedef struct
{
  guint64 n_valued;
  guint64 n_other;
  guint64 first_other; /* its line's number */
  gboolean has_calls;
  gboolean has_letters;
  gboolean has_prose;
} Evidence;

typedef struct
{
  CsBuilder *builder;
  GHashTable *calls; /* the CsContext of each name */
  GArray *sums;      /* MAX_VALUES doubles for each node */
  guint n_values;
  gboolean has_repeats;
} Stacks;

/* Takes the last word off @line if that is a number such as 12 or 0.5. */
static gboolean
take_value (char *line, gsize *length, double *value)
{
  char *word = line + *length;
  char *end;

  while (word > line && (g_ascii_isdigit (word[-1]) || word[-1] == '.'))
    word--;
  if (word == line || !g_ascii_isspace (word[-1]) || !g_ascii_isdigit (*word))
    return FALSE;

  *value = g_ascii_strtod (word, &end);
  while (word > line && g_ascii_isspace (word[-1]))
    word--;
  if (*end != '\0' || !isfinite (*value) || word == line)
    return FALSE;

  *word = '\0';
  *length = word - line;
  return TRUE;
}

/* Logs and tables have numbers at the ends of their lines too. */
static gboolean
is_prose (const char *stack, gsize length)
{
  return g_ascii_isspace (*stack) || (g_ascii_isdigit (*stack) && stack[1] != 'x')
         || strchr (":=,|", stack[length - 1]) != NULL || strpbrk (stack, "\t;") != NULL
         || strstr (stack, "  ") != NULL || strstr (stack, ": ") != NULL;
}

static void
weigh_stack (Evidence *self, const char *stack, gsize length)
{
  self->n_valued++;
  for (const char *at = stack; *at != '\0' && !(self->has_calls && self->has_letters); at++)
    {
      self->has_calls |= *at == ';' && at[1] != ' ' && at[1] != '\0';
      self->has_letters |= g_ascii_isalpha (*at) || (guchar) *at >= 0x80;
    }
  self->has_prose |= !self->has_calls && is_prose (stack, length);
}

/* Gives whether @line is a stack, which then has lost its last @value. */
static gboolean
take_line (Evidence *self, char *line, gsize *length, guint64 number, double *value)
{
  if (*length == 0 || *line == '#')
    return FALSE;
  if (take_value (line, length, value))
    {
      weigh_stack (self, line, *length);
      return TRUE;
    }

  if (self->n_other++ == 0)
    self->first_other = number;
  return FALSE;
}

static gboolean
is_convincing (const Evidence *self)
{
  return self->has_letters
         && (self->has_calls ? 2 * self->n_other <= self->n_valued
                             : self->n_other == 0 && !self->has_prose);
}

static gboolean
is_folded (const CsFileStart *start)
{
  g_auto (GStrv) lines = g_strsplit (start->text, "\n", -1);
  Evidence evidence = { 0 };

  if (lines[1] == NULL && !start->is_whole)
    {
      g_auto (GStrv) frames = g_strsplit (start->text, ";", LEAST_FRAMES_OF_LONG_LINE);

      return g_strv_length (frames) == LEAST_FRAMES_OF_LONG_LINE && strchr (frames[0], '"') == NULL;
    }

  for (guint i = 0; lines[i] != NULL && (start->is_whole || lines[i + 1] != NULL); i++)
    {
      gsize length = strlen (g_strchomp (lines[i]));
      double value;

      take_line (&evidence, lines[i], &length, i + 1, &value);
    }
  return is_convincing (&evidence);
}

/* A name can end in a number too, so there are two values only if every line has them. */
static guint
count_values (const CsOpenRequest *request, GError **error)
{
  g_autoptr (CsLineReader) reader = cs_line_reader_open (request->path, request->progress, error);
  Evidence evidence = { 0 };
  double value;
  gsize length;
  char *line;

  if (reader == NULL)
    return 0;

  while ((line = cs_line_reader_next (reader, &length)) != NULL)
    if (take_line (&evidence, line, &length, 0, &value) && !take_value (line, &length, &value))
      return 1;
  return cs_line_reader_check (reader, error) ? MAX_VALUES : 0;
}

static void
stacks_clear (Stacks *self)
{
  cs_builder_free (self->builder);
  g_hash_table_unref (self->calls);
  g_array_unref (self->sums);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stacks, stacks_clear)

static CsContext
describe (Stacks *self, const char *name)
{
  CsContext *call = g_hash_table_lookup (self->calls, name);

  if (call == NULL)
    {
      const CsFunctionInfo function = { name, g_str_has_suffix (name, "_[k]") ? "[kernel]" : NULL,
                                        .is_inlined = g_str_has_suffix (name, "_[i]") };

      call = g_new (CsContext, 1);
      *call = cs_builder_describe (self->builder, &function);
      g_hash_table_insert (self->calls, g_strdup (name), call);
    }
  return *call;
}

static void
add_stack (Stacks *self, char *stack, const double *values)
{
  CsNode node = CS_ROOT_ROW;

  stack += strspn (stack, CS_WHITE_SPACE);
  for (char *name; (name = strsep (&stack, ";")) != NULL;)
    node = cs_builder_add_call (self->builder, node, describe (self, name));

  self->has_repeats |= node < self->sums->len;
  g_array_set_size (self->sums, MAX (self->sums->len, node + 1));
  for (guint i = 0; i < self->n_values; i++)
    g_array_index (self->sums, double, (gsize) node *MAX_VALUES + i) += values[i];
}

static gboolean
read_stacks (Stacks *self, const CsOpenRequest *request, Evidence *evidence, GError **error)
{
  g_autoptr (CsLineReader) reader = cs_line_reader_open (request->path, request->progress, error);
  double values[MAX_VALUES] = { 0 };
  gsize length;
  char *line;

  if (reader == NULL)
    return FALSE;

  while ((line = cs_line_reader_next (reader, &length)) != NULL)
    if (take_line (evidence, line, &length, cs_line_reader_get_number (reader),
                   &values[self->n_values - 1])
        && (self->n_values == 1 || take_value (line, &length, values)))
      add_stack (self, line, values);

  if (!cs_line_reader_check (reader, error))
    return FALSE;

  /* Without any call, only a list of different names can be told from a log. */
  return (is_convincing (evidence) && (evidence->has_calls || !self->has_repeats))
         || cs_fail_in_file (
           error, CS_ERROR_FORMAT, request->path,
           _ ("not a profile: some lines end in a number, but they are not folded "
              "stacks such as “main;solve 12”"));
}

static void
add_columns (const Stacks *self)
{
  static const char *const names[][MAX_VALUES] = { { "samples" }, { "before", "after" } };

  for (guint i = 0; i < self->n_values; i++)
    {
      cs_builder_add_column (
        self->builder,
        &(CsColumnInfo){ names[self->n_values - 1][i],
                         _ ("A value of each stack; the file does not state its unit"),
                         .is_additive = TRUE, .has_cost = { TRUE, TRUE } });
      for (CsNode node = 0; node < self->sums->len; node++)
        cs_builder_add_value (self->builder, node, i,
                              g_array_index (self->sums, double, (gsize) node *MAX_VALUES + i));
    }
}

static void
add_warnings (CsExperiment *experiment, const Evidence *evidence)
{
  if (evidence->n_other > 0)
    cs_experiment_add_warning (
      experiment,
      ngettext ("%llu line has no value and is left out: line %llu.",
                "%llu lines have no value and are left out, the first being line %llu.",
                evidence->n_other),
      (unsigned long long) evidence->n_other, (unsigned long long) evidence->first_other);
  if (!evidence->has_calls)
    cs_experiment_add_warning (
      experiment, _ ("No line has a caller, so each is read as a folded stack of one function."));
}

static CsExperiment *
open_stacks (const CsOpenRequest *request, GError **error)
{
  g_auto (Stacks) stacks = { cs_builder_new (),
                             g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                             g_array_new (FALSE, TRUE, MAX_VALUES * sizeof (double)) };
  Evidence evidence = { 0 };
  CsExperiment *experiment;

  cs_progress_begin (request->progress, _ ("Reading the stacks"));
  stacks.n_values = count_values (request, error);
  if (stacks.n_values == 0 || !read_stacks (&stacks, request, &evidence, error))
    return NULL;

  add_columns (&stacks);
  experiment = cs_builder_finish (stacks.builder, &(CsExperimentInfo){ .path = request->path,
                                                                       .format = "Folded stacks",
                                                                       .title = "",
                                                                       .is_single_file = TRUE,
                                                                       .lacks_modules = TRUE });
  cs_experiment_set_threads_missing (experiment, _ ("Folded stacks have no per-thread values."));
  add_warnings (experiment, &evidence);
  return experiment;
}

const CsFormat cs_folded_format = { .is_text = is_folded, .open = open_stacks };

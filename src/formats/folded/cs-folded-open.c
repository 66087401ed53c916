#include "formats/folded/cs-folded-open.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/building/cs-builder.h"
#include "formats/cs-line-reader.h"
#include "model/cs-error.h"
#include "model/cs-folded-evidence.h"

#define MAX_VALUES 2

/* A first line that outlasts the start of the file must have so many frames. */
#define LEAST_FRAMES_OF_LONG_LINE 50

typedef struct
{
  CsBuilder *builder;
  GHashTable *calls; /* the CsContext of each name */
  GArray *sums;      /* MAX_VALUES doubles for each node */
  guint n_values;
  gboolean has_repeats;
  guint64 first_other; /* the number of the first line without a value */
} Stacks;

static gboolean
take_value (char *line, gsize *length, double *value)
{
  if (!cs_folded_take_value (line, length, value))
    return FALSE;

  line[*length] = '\0';
  return TRUE;
}

/* Gives whether @line is a stack, which then has lost its last @value. */
static gboolean
take_line (CsFoldedEvidence *evidence, char *line, gsize *length, double *value)
{
  if (*length == 0 || *line == '#')
    return FALSE;
  if (!take_value (line, length, value))
    {
      evidence->n_other++;
      return FALSE;
    }

  cs_folded_evidence_add (evidence, line, *length);
  return TRUE;
}

static gboolean
is_folded (const CsFileStart *start)
{
  g_auto (GStrv) lines = g_strsplit (start->text, "\n", -1);
  g_auto (GStrv) frames = NULL;
  CsFoldedEvidence evidence = { 0 };
  guint i = 0;

  for (; lines[i] != NULL && (start->is_whole || lines[i + 1] != NULL); i++)
    {
      gsize length = strlen (g_strchomp (lines[i]));
      double value;

      take_line (&evidence, lines[i], &length, &value);
    }
  if (start->is_whole || evidence.n_other > 0)
    return cs_folded_evidence_is_convincing (&evidence);

  /* The rest of the file may hold the mark. */
  if (evidence.n_stacks > 0)
    return TRUE;

  frames = g_strsplit (lines[i], ";", LEAST_FRAMES_OF_LONG_LINE);
  return g_strv_length (frames) == LEAST_FRAMES_OF_LONG_LINE && strchr (frames[0], '"') == NULL;
}

/* A name can end in a number too, so there are two values only if every line has them. */
static guint
count_values (const CsOpenRequest *request, GError **error)
{
  g_autoptr (CsLineReader) reader = cs_line_reader_open (request->path, request->progress, error);
  CsFoldedEvidence evidence = { 0 };
  double value;
  gsize length;
  char *line;

  if (reader == NULL)
    return 0;

  while ((line = cs_line_reader_next (reader, &length)) != NULL)
    if (take_line (&evidence, line, &length, &value) && evidence.n_numbered < evidence.n_stacks)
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
read_stacks (Stacks *self, const CsOpenRequest *request, CsFoldedEvidence *evidence, GError **error)
{
  g_autoptr (CsLineReader) reader = cs_line_reader_open (request->path, request->progress, error);
  double values[MAX_VALUES] = { 0 };
  gsize length;
  char *line;

  if (reader == NULL)
    return FALSE;

  while ((line = cs_line_reader_next (reader, &length)) != NULL)
    if (take_line (evidence, line, &length, &values[self->n_values - 1])
        && (self->n_values == 1 || take_value (line, &length, values))
        && !g_str_equal (line, CS_FOLDED_MARK))
      add_stack (self, line, values);
    else if (evidence->n_other == 1 && self->first_other == 0)
      self->first_other = cs_line_reader_get_number (reader);

  if (!cs_line_reader_check (reader, error))
    return FALSE;

  /* Without any call, only a list of different names can be told from a log. */
  return (cs_folded_evidence_is_convincing (evidence)
          && (evidence->has_calls || !self->has_repeats))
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
add_warnings (const Stacks *self, CsExperiment *experiment, const CsFoldedEvidence *evidence)
{
  if (evidence->n_other > 0)
    cs_experiment_add_warning (
      experiment,
      ngettext ("%llu line has no value and is left out: line %llu.",
                "%llu lines have no value and are left out, the first being line %llu.",
                evidence->n_other),
      (unsigned long long) evidence->n_other, (unsigned long long) self->first_other);
  if (!evidence->has_mark && evidence->n_numbered > 1
      && evidence->n_numbered == evidence->n_stacks - 1)
    cs_experiment_add_warning (experiment, _ ("All lines but one have two values, so the first is "
                                              "read as part of a name. Is the file cut short?"));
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
  CsFoldedEvidence evidence = { 0 };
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
                                                                       .lacks_modules = TRUE,
                                                                       .lacks_units = TRUE });
  cs_experiment_set_threads_missing (experiment, _ ("Folded stacks have no per-thread values."));
  add_warnings (&stacks, experiment, &evidence);
  return experiment;
}

const CsFormat cs_folded_format = { .is_text = is_folded, .open = open_stacks };

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A stack without cost that marks a text as folded stacks, with one value on each line. */
#define CS_FOLDED_MARK "<folded>;<stacks>"

/* Evidence for and against a text being folded stacks. It is needed because lines of logs and
 * tables end in numbers too. Initialize it to zeros. */
typedef struct
{
  guint64 n_stacks;
  guint64 n_other;    /* lines without a value, which the caller counts */
  guint64 n_dated;    /* stacks that begin with a date or a time of day */
  guint64 n_numbered; /* stacks that end in a number, which may be a first value */
  gboolean has_calls;
  gboolean has_letters;
  gboolean has_prose;
  gboolean has_mark;
} CsFoldedEvidence;

/* Whether the @length bytes of @line end in a number such as 12 or 0.5. If so, @length is reduced
 * to exclude it. */
gboolean cs_folded_take_value (const char *line, gsize *length, double *value);

/* @stack is a line without its last value. */
void cs_folded_evidence_add (CsFoldedEvidence *self, const char *stack, gsize length);

gboolean cs_folded_evidence_is_convincing (const CsFoldedEvidence *self);

G_END_DECLS

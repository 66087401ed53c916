#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A stack without cost that settles any doubt: the text is folded stacks, with one value each. */
#define CS_FOLDED_MARK "<folded>;<stacks>"

/* What the lines of a text say for and against its being folded stacks. Logs and tables have
 * numbers at the ends of their lines too. It starts as zeros. */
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

/* Whether the @length bytes of @line end in a word such as 12 or 0.5. If so, it takes that off
 * @length. */
gboolean cs_folded_take_value (const char *line, gsize *length, double *value);

/* @stack is a line without its last value. */
void cs_folded_evidence_add (CsFoldedEvidence *self, const char *stack, gsize length);

gboolean cs_folded_evidence_is_convincing (const CsFoldedEvidence *self);

G_END_DECLS

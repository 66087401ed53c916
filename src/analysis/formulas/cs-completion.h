#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

#define CS_MAX_SUGGESTED_COLUMNS 24

typedef struct
{
  char *text;   /* "{cycles (E)}" or "sqrt(" */
  char *detail; /* the column's description, or what the function does */
} CsSuggestion;

/* Suggestions to replace the characters from @start up to @end. */
typedef struct
{
  guint start;
  guint end;
  GArray *suggestions; /* of CsSuggestion: functions, then columns with values, then empty ones */
} CsCompletion;

/* Completes the word, or the name in braces, that ends at character @position of @text. If an
 * operand is expected and none has been begun, it suggests columns. @metrics is an array of
 * CsMetric. */
CsCompletion *cs_complete_formula (const GPtrArray *metrics, const char *text, guint position);
void cs_completion_free (CsCompletion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCompletion, cs_completion_free)

G_END_DECLS

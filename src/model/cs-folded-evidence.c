#include "model/cs-folded-evidence.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

gboolean
cs_folded_take_value (const char *line, gsize *length, double *value)
{
  const char *word = line + *length;
  char *end;

  while (word > line && (g_ascii_isdigit (word[-1]) || word[-1] == '.'))
    word--;
  if (word == line || word == line + *length || !g_ascii_isspace (word[-1])
      || !g_ascii_isdigit (*word))
    return FALSE;

  *value = g_ascii_strtod (word, &end);
  while (word > line && g_ascii_isspace (word[-1]))
    word--;
  if (end != line + *length || !isfinite (*value) || word == line)
    return FALSE;

  *length = word - line;
  return TRUE;
}

/* A function's name has spaces only beside parameters or a place. */
static gboolean
is_prose (const char *name, gsize length)
{
  return g_ascii_isspace (*name) || (g_ascii_isdigit (*name) && name[1] != 'x')
         || strchr (":=,|", name[length - 1]) != NULL || strpbrk (name, "\t;") != NULL
         || strstr (name, "  ") != NULL || strstr (name, ": ") != NULL
         || (strchr (name, ' ') != NULL && strpbrk (name, "([<") == NULL);
}

static gboolean
is_dated (const char *stack)
{
  const char *mark = stack + strspn (stack, DIGITS);

  return mark > stack && *mark != '\0' && strchr ("-:/.", *mark) != NULL
         && strspn (mark + 1, DIGITS) == 2 && mark[3] == *mark;
}

void
cs_folded_evidence_add (CsFoldedEvidence *self, const char *stack, gsize length)
{
  double value;

  for (const char *at = stack; *at != '\0' && !(self->has_calls && self->has_letters); at++)
    {
      self->has_calls |= *at == ';' && at[1] != ' ' && at[1] != '\0';
      self->has_letters |= g_ascii_isalpha (*at) || (guchar) *at >= 0x80;
    }
  self->has_prose |= !self->has_calls && is_prose (stack, length);
  self->has_mark |= g_str_equal (stack, CS_FOLDED_MARK);
  self->n_dated += is_dated (stack);
  self->n_numbered += cs_folded_take_value (stack, &length, &value);
  self->n_stacks++;
}

gboolean
cs_folded_evidence_is_convincing (const CsFoldedEvidence *self)
{
  if (self->has_mark)
    return TRUE;
  return self->has_letters && 2 * self->n_dated < self->n_stacks
         && (self->has_calls ? 2 * self->n_other <= self->n_stacks
                             : self->n_other == 0 && !self->has_prose);
}

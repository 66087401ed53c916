#include "analysis/formulas/cs-completion.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/formulas/cs-short-name.h"

static const struct
{
  const char *text;
  const char *detail;
} functions[] = {
  { "abs(", N_ ("Absolute value") },
  { "avg(", N_ ("Mean of the arguments") },
  { "ceil(", N_ ("Rounded up") },
  { "combin(", N_ ("combin(n, k): the ways to choose k of n") },
  { "depth", N_ ("The row’s depth in the tree") },
  { "e()", N_ ("Euler’s number") },
  { "exp(", N_ ("e to this power") },
  { "fact(", N_ ("Factorial") },
  { "floor(", N_ ("Rounded down") },
  { "if(", N_ ("if(condition, then, else)") },
  { "lg(", N_ ("Logarithm to base 2") },
  { "ln(", N_ ("Natural logarithm") },
  { "log(", N_ ("log(x) to base 10, or log(x, base)") },
  { "max(", N_ ("Largest of the arguments") },
  { "min(", N_ ("Smallest of the arguments") },
  { "mod(", N_ ("mod(a, b): the remainder of a / b") },
  { "parent(", N_ ("The value in the parent row") },
  { "pow(", N_ ("pow(a, b): a to the power of b") },
  { "round(", N_ ("Nearest whole number") },
  { "sign(", N_ ("−1, 0 or 1") },
  { "sqrt(", N_ ("Square root") },
  { "stdev(", N_ ("Standard deviation of the arguments") },
  { "sum(", N_ ("Sum of the arguments") },
  { "total(", N_ ("The value in the root") },
};

static void
clear_suggestion (gpointer data)
{
  CsSuggestion *suggestion = data;

  g_free (suggestion->text);
  g_free (suggestion->detail);
}

static void
suggest_functions (GArray *suggestions, const char *typed)
{
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_ascii_strncasecmp (functions[i].text, typed, strlen (typed)) == 0)
      g_array_append_vals (
        suggestions,
        &(CsSuggestion){ g_strdup (functions[i].text), g_strdup (_ (functions[i].detail)) }, 1);
}

static gboolean
has_words (const CsMetricInfo *info, const char *const *words)
{
  g_autofree char *names = g_strjoin (" ", info->name, info->alias, NULL);
  g_autofree char *folded = g_utf8_casefold (names, -1);

  for (; *words != NULL; words++)
    if (strstr (folded, *words) == NULL)
      return FALSE;
  return TRUE;
}

static void
suggest_columns (GArray *suggestions, const GPtrArray *metrics, const char *typed)
{
  g_autofree char *folded = g_utf8_casefold (typed, -1);
  g_auto (GStrv) words = g_strsplit_set (folded, " :", -1);
  const guint limit = suggestions->len + CS_MAX_SUGGESTED_COLUMNS;

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < metrics->len && suggestions->len < limit; i++)
      {
        const CsMetric *metric = g_ptr_array_index (metrics, i);
        const CsMetricInfo *info = cs_metric_get_info (metric);
        const gboolean is_empty = cs_metric_is_empty (metric);
        g_autofree char *name = NULL;

        if (is_empty != (pass == 1) || info->visibility == CS_VISIBILITY_INTERNAL
            || !has_words (info, (const char *const *) words))
          continue;

        name = cs_metric_dup_short_name (metric, metrics);
        g_array_append_vals (
          suggestions,
          &(CsSuggestion){ strchr (name, '}') == NULL ? g_strdup_printf ("{%s}", name)
                                                      : g_strdup_printf ("$%u", info->number),
                           g_strdup (is_empty ? _ ("Empty") : info->description) },
          1);
      }
}

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* NULL outside braces. */
static const char *
find_open_brace (const char *text, const char *cursor)
{
  const char *brace = NULL;

  for (const char *at = text; at < cursor; at++)
    if (*at == '}')
      brace = NULL;
    else if (*at == '{' && brace == NULL)
      brace = at;
  return brace;
}

static gboolean
is_operand_due (const char *text, const char *at)
{
  g_autofree char *before = g_strchomp (g_ascii_strdown (text, at - text));

  return *before == '\0' || strchr ("+-*/^<>=(,", before[strlen (before) - 1]) != NULL
         || g_str_has_suffix (before, "and") || g_str_has_suffix (before, "or")
         || g_str_has_suffix (before, "not");
}

CsCompletion *
cs_complete_formula (const GPtrArray *metrics, const char *text, guint position)
{
  const char *cursor = g_utf8_offset_to_pointer (text, MIN (position, g_utf8_strlen (text, -1)));
  const char *start = find_open_brace (text, cursor);
  const char *end = cursor;
  CsCompletion *self = g_new (CsCompletion, 1);
  g_autofree char *typed = NULL;

  self->suggestions = g_array_new (FALSE, FALSE, sizeof (CsSuggestion));
  g_array_set_clear_func (self->suggestions, clear_suggestion);

  if (start != NULL)
    {
      const char *next_brace = cursor + strcspn (cursor, "{}");

      if (*next_brace == '}')
        end = next_brace + 1;
      typed = g_strndup (start + 1, cursor - start - 1);
      suggest_columns (self->suggestions, metrics, typed);
    }
  else
    {
      for (start = cursor; start > text && is_word_character (start[-1]);)
        start--;
      while (is_word_character (*end))
        end++;

      typed = g_strndup (start, cursor - start);
      if (is_operand_due (text, start) && !g_ascii_isdigit (*start))
        {
          if (*typed != '\0')
            suggest_functions (self->suggestions, typed);
          if (*typed != '\0' || end[strspn (end, " ),")] == '\0')
            suggest_columns (self->suggestions, metrics, typed);
        }
    }

  self->start = g_utf8_pointer_to_offset (text, start);
  self->end = g_utf8_pointer_to_offset (text, end);
  return self;
}

void
cs_completion_free (CsCompletion *self)
{
  g_array_unref (self->suggestions);
  g_free (self);
}

#include "analysis/search/cs-name-matcher.h"

#include <string.h>

#include "analysis/cs-glob.h"

/* All that a name is made of. A profile's strings are interned, so their addresses identify them.
 */
typedef struct
{
  const char *text;
  guint32 line;
  CsKind kind;
  gboolean matches;
} Answer;

struct _CsNameMatcher
{
  char *text;
  CsGlob *glob;
  GRegex *regex;
  GHashTable *answers;
};

static guint
hash_answer (gconstpointer data)
{
  const Answer *answer = data;

  return g_direct_hash (answer->text) * 31 + answer->line * 7919;
}

static gboolean
is_same_name (gconstpointer first, gconstpointer second)
{
  const Answer *a = first;
  const Answer *b = second;

  return a->text == b->text && a->line == b->line && a->kind == b->kind;
}

static char *
fold (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

CsNameMatcher *
cs_name_matcher_new (const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  const gsize length = strlen (valid);
  GRegex *regex = NULL;
  CsNameMatcher *self;

  if (length > 2 && valid[0] == '/' && valid[length - 1] == '/')
    {
      valid[length - 1] = '\0';
      regex = g_regex_new (valid + 1, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, error);
      if (regex == NULL)
        return NULL;
    }

  self = g_new (CsNameMatcher, 1);
  self->regex = regex;
  self->text = fold (valid);
  self->glob = strpbrk (text, "*?") != NULL ? cs_glob_new (self->text) : NULL;
  self->answers = g_hash_table_new_full (hash_answer, is_same_name, g_free, NULL);
  return self;
}

void
cs_name_matcher_free (CsNameMatcher *self)
{
  g_free (self->text);
  g_clear_pointer (&self->glob, cs_glob_free);
  g_clear_pointer (&self->regex, g_regex_unref);
  g_hash_table_unref (self->answers);
  g_free (self);
}

gboolean
cs_name_matcher_matches (CsNameMatcher *self, const CsScope *scope)
{
  Answer answer = cs_kind_is_statement (scope->kind)
                    ? (Answer){ .text = scope->file, .line = scope->line, .kind = scope->kind }
                    : (Answer){ .text = scope->procedure };
  const Answer *known = g_hash_table_lookup (self->answers, &answer);
  g_autofree char *name = NULL;
  g_autofree char *folded = NULL;

  if (known != NULL)
    return known->matches;

  name = cs_scope_dup_name (scope);
  folded = fold (name);
  if (self->regex != NULL)
    answer.matches = g_regex_match (self->regex, name, G_REGEX_MATCH_DEFAULT, NULL);
  else
    answer.matches = self->glob != NULL ? cs_glob_matches (self->glob, folded)
                                        : strstr (folded, self->text) != NULL;
  g_hash_table_add (self->answers, g_memdup2 (&answer, sizeof answer));
  return answer.matches;
}

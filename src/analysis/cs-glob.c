#include "analysis/cs-glob.h"

#include <string.h>

struct _CsGlob
{
  GPatternSpec *pattern;
};

CsGlob *
cs_glob_new (const char *pattern)
{
  g_autofree char *valid = g_utf8_make_valid (pattern, -1);
  CsGlob *self = g_new (CsGlob, 1);

  self->pattern = g_pattern_spec_new (valid);
  return self;
}

void
cs_glob_free (CsGlob *self)
{
  g_pattern_spec_free (self->pattern);
  g_free (self);
}

/* Notes such as " [libx.so]" and " [clone .isra.0]". */
static void
cut_notes (char *name)
{
  char *note;

  while (g_str_has_suffix (name, "]") && (note = g_strrstr (name, " [")) != NULL && note > name
         && strpbrk (note, "()") == NULL)
    *note = '\0';
}

static gboolean
matches_with_any_ending (const CsGlob *self, const char *name)
{
  g_autofree char *without_notes = NULL;
  g_autofree char *bare = NULL;

  if (g_pattern_spec_match_string (self->pattern, name))
    return TRUE;
  if (strpbrk (name, "([") == NULL)
    return FALSE;

  without_notes = g_strdup (name);
  cut_notes (without_notes);
  bare = cs_name_dup_without_parameters (name);
  return g_pattern_spec_match_string (self->pattern, without_notes)
         || g_pattern_spec_match_string (self->pattern, bare);
}

static gboolean
is_operator (const char *name, const char *at)
{
  return at > name && (at[-1] == ' ' || at[-1] == ':') && g_str_has_prefix (at, "operator")
         && !g_ascii_isalnum (at[strlen ("operator")]) && at[strlen ("operator")] != '_';
}

/* A return type ends at the last space outside brackets before the parameters. Demanglers give it
 * for templates, and Score-P and TAU for all functions. Any other name is returned whole. */
static const char *
skip_return_type (const char *name)
{
  const char *start = name;
  int angles = 0;
  int parentheses = 0;

  if (strpbrk (name, "<(") == NULL)
    return name;

  for (const char *at = name; *at != '\0'; at++)
    {
      if (angles == 0 && parentheses == 0)
        {
          if (is_operator (name, at) || (*at == '(' && at > name && at[-1] != ' ' && at[-1] != ':'))
            return start + (start > name ? strspn (start, "*&") : 0);
          if (*at == ' ')
            start = at + 1;
        }
      parentheses += (*at == '(') - (*at == ')');
      angles += parentheses == 0 ? (*at == '<') - (*at == '>') : 0;
    }
  return *start != '<' && g_str_has_suffix (start, ">") ? start : name;
}

gboolean
cs_glob_matches (const CsGlob *self, const char *name)
{
  const char *without_type = skip_return_type (name);

  return matches_with_any_ending (self, name)
         || (without_type != name && matches_with_any_ending (self, without_type));
}

char *
cs_name_dup_without_parameters (const char *name)
{
  char *bare = g_strdup (name);
  char *at;
  int open = 0;

  cut_notes (bare);

  /* Only qualifiers, such as " const &" or TAU's " C", may follow a parameter list. */
  at = strrchr (bare, ')');
  if (at == NULL || at[1 + strspn (at + 1, " &Cacdeilnopstvx")] != '\0')
    return bare;

  /* "f (OpenMP region 1)" is another function than f. */
  if (strstr (bare, " (OpenMP ") != NULL)
    return bare;

  for (; at > bare; at--)
    {
      open += (*at == ')') - (*at == '(');
      if (open == 0)
        {
          *at = '\0';
          break;
        }
    }
  return g_strchomp (bare);
}

char *
cs_name_dup_plain (const char *name)
{
  char *plain = cs_name_dup_without_parameters (skip_return_type (name));

  if (g_str_has_prefix (plain, "PMPI_"))
    memmove (plain, plain + 1, strlen (plain));
  return plain;
}

gboolean
cs_glob_matches_scope (const CsGlob *self, const CsScope *scope)
{
  const char *path = scope->kind == CS_KIND_MODULE ? scope->module : scope->file;
  g_autofree char *name = cs_scope_dup_name (scope);

  return cs_glob_matches (self, name)
         || (!cs_kind_is_frame (scope->kind) && *path != '\0'
             && (cs_glob_matches (self, path) || cs_glob_matches (self, cs_path_get_base (path))));
}

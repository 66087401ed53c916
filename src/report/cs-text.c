#include "report/cs-text.h"

#include <string.h>

#include "analysis/cs-source-file.h"
#include "report/cs-folded-names.h"

static guint
get_char_width (const char *at)
{
  const gunichar c = g_utf8_get_char (at);

  return g_unichar_iszerowidth (c) ? 0 : 1 + !!g_unichar_iswide (c);
}

guint
cs_text_get_width (const char *text)
{
  guint width = 0;

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    width += get_char_width (at);
  return width;
}

char *
cs_text_dup_fitted (const char *text, guint width)
{
  const char *end = text;

  if (cs_text_get_width (text) <= width)
    return g_strdup (text);

  for (guint used = 1; (used += get_char_width (end)) <= width;)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s…", (int) (end - text), text);
}

char *
cs_name_dup_fitted (const char *name, guint width)
{
  const char *tail = name + strlen (name);
  g_autofree char *head = NULL;

  if (cs_text_get_width (name) <= width)
    return g_strdup (name);

  while (cs_text_get_width (g_utf8_prev_char (tail)) <= width / 2)
    tail = g_utf8_prev_char (tail);
  head = cs_text_dup_fitted (name, width - cs_text_get_width (tail));
  return g_strconcat (head, tail, NULL);
}

char *
cs_scope_dup_short_name (const CsScope *scope)
{
  g_autofree char *name = cs_scope_dup_name (scope);
  g_autofree char *folded = NULL;

  if (scope->kind == CS_KIND_MODULE || scope->kind == CS_KIND_FILE)
    return cs_text_dup_printable (cs_path_get_base (name));
  if (cs_kind_is_statement (scope->kind) && scope->line == 0)
    name[strlen (name) - strlen (": 0")] = '\0';
  if (cs_kind_is_statement (scope->kind))
    return cs_text_dup_printable (name);

  folded = cs_name_dup_folded (name, scope->symbols);
  return cs_text_dup_printable (folded);
}

char *
cs_scope_dup_call_site (const CsScope *scope)
{
  g_autofree char *site = NULL;

  if (scope->call_line == 0 || !cs_source_is_known (scope->call_file))
    return NULL;

  site = g_strdup_printf ("%s:%u", cs_path_get_base (scope->call_file), scope->call_line);
  return cs_text_dup_printable (site);
}

static const char *
skip_past (const char *name, const char *separator)
{
  const char *last = g_strrstr (name, separator);

  return last != NULL && last[strlen (separator)] != '\0' ? last + strlen (separator) : name;
}

const char *
cs_name_skip_qualifiers (const char *name)
{
  /* Fortran compilers write a module's procedure as __module_MOD_f or __module__f. */
  if (g_str_has_prefix (name, "__") && strstr (name, "::") == NULL)
    return skip_past (name, strstr (name, "_MOD_") != NULL ? "_MOD_" : "__");
  return skip_past (name, "::");
}

char *
cs_error_dup_sentence (const GError *error)
{
  GString *sentence = g_string_new (NULL);

  g_string_append_unichar (sentence, g_unichar_totitle (g_utf8_get_char (error->message)));
  g_string_append (sentence, g_utf8_next_char (error->message));
  return g_string_free (sentence, FALSE);
}

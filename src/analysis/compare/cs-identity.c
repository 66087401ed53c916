#include "analysis/compare/cs-identity.h"

#include <string.h>

#include "analysis/cs-source-file.h"

const char *
cs_module_get_identity (const char *module)
{
  const char *name = cs_path_get_base (module);

  return cs_source_is_known (name) || (*name == '[' && g_ascii_strcasecmp (name, "[Unknown]") != 0)
           ? name
           : "";
}

char *
cs_scope_dup_identity (const CsScope *scope)
{
  const gboolean is_path = scope->kind == CS_KIND_MODULE || scope->kind == CS_KIND_FILE;
  const char *name = is_path ? cs_path_get_base (scope->procedure) : scope->procedure;
  g_autofree char *note = g_strconcat (" [", cs_path_get_base (scope->module), "]", NULL);
  GString *identity;

  if (cs_kind_is_statement (scope->kind))
    return g_strdup_printf ("%s:%u %s\n", cs_path_get_base (scope->file), scope->line,
                            scope->line == 0 ? name : "");

  identity = g_string_new (name);
  if (g_str_has_suffix (name, note))
    g_string_truncate (identity, identity->len - strlen (note));
  g_string_append_c (identity, '\n');
  if (scope->kind != CS_KIND_ENTRY && scope->kind != CS_KIND_FILE && !cs_name_is_placeholder (name))
    g_string_append (identity, cs_module_get_identity (scope->module));
  return g_string_free (identity, FALSE);
}

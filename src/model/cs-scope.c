#include "model/cs-scope.h"

#include <string.h>

const char *
cs_kind_to_string (CsKind kind)
{
  static const char *const words[] = {
    [CS_KIND_ROOT] = "root",
    [CS_KIND_ENTRY] = "entry",
    [CS_KIND_FUNCTION] = "function",
    [CS_KIND_INLINED] = "inlined",
    [CS_KIND_INLINED_REGION] = "inlined",
    [CS_KIND_INSTRUCTION] = "instruction",
    [CS_KIND_LOOP] = "loop",
    [CS_KIND_LINE] = "line",
    [CS_KIND_MODULE] = "module",
    [CS_KIND_FILE] = "file",
    [CS_KIND_CALL] = "call",
    [CS_KIND_OTHER] = "other",
  };

  return words[kind];
}

char *
cs_scope_dup_name (const CsScope *self)
{
  const char *file;

  if (!cs_kind_is_statement (self->kind))
    return g_strdup (self->procedure);

  file = *self->file != '\0' ? cs_path_get_base (self->file) : "<unknown file>";
  return g_strdup_printf ("%s%s: %u", self->kind == CS_KIND_LOOP ? "loop at " : "", file,
                          self->line);
}

gboolean
cs_name_is_placeholder (const char *name)
{
  return *name == '<' && g_str_has_suffix (name, ">") && !g_str_has_prefix (name, "<unknown");
}

const char *
cs_path_get_base (const char *path)
{
  const char *slash = strrchr (path, '/');

  return slash != NULL ? slash + 1 : path;
}

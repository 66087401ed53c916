#include "analysis/narrowing/cs-filter.h"

#include <glib/gi18n.h>

#include "analysis/cs-function.h"
#include "analysis/cs-glob.h"
#include "model/cs-error.h"

struct _CsFilter
{
  GObject parent_instance;

  CsFilterKind kind;
  CsHiding hiding;
  char *pattern;
  CsGlob *glob;

  /* Empty except for a function. */
  char *file;
  char *module;
  guint32 line; /* see cs_scope_get_function() */
};

static const char *const kind_words[] = {
  [CS_FILTER_NAMES] = "names",       [CS_FILTER_MODULES] = "modules",
  [CS_FILTER_FUNCTION] = "function", [CS_FILTER_LIBRARY] = "library",
  [CS_FILTER_OWN_CODE] = "own-code", [CS_FILTER_RECURSION] = "recursion",
};

G_DEFINE_FINAL_TYPE (CsFilter, cs_filter, G_TYPE_OBJECT)

static void
cs_filter_finalize (GObject *object)
{
  CsFilter *self = CS_FILTER (object);

  g_clear_pointer (&self->pattern, g_free);
  g_clear_pointer (&self->glob, cs_glob_free);
  g_clear_pointer (&self->file, g_free);
  g_clear_pointer (&self->module, g_free);

  G_OBJECT_CLASS (cs_filter_parent_class)->finalize (object);
}

static void
cs_filter_class_init (CsFilterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_filter_finalize;
}

static void
cs_filter_init (CsFilter *self)
{
}

static CsFilter *
create (CsFilterKind kind,
        CsHiding hiding,
        const char *pattern,
        const char *file,
        const char *module)
{
  CsFilter *self = g_object_new (CS_TYPE_FILTER, NULL);

  self->kind = kind;
  self->hiding = hiding;
  self->pattern = g_utf8_make_valid (pattern, -1);
  self->glob = cs_glob_new (pattern);
  self->file = g_strdup (file);
  self->module = g_strdup (module);
  return self;
}

static gboolean
check_pattern (const char *pattern, GError **error)
{
  return *pattern != '\0'
         || cs_fail (error, CS_ERROR_USAGE,
                     _ ("the pattern is empty; write a name, in which * stands for any text"));
}

CsFilter *
cs_filter_new (CsHiding hiding, const char *pattern, GError **error)
{
  return check_pattern (pattern, error) ? create (CS_FILTER_NAMES, hiding, pattern, "", "") : NULL;
}

CsFilter *
cs_filter_new_for_modules (const char *pattern, GError **error)
{
  return check_pattern (pattern, error) ? create (CS_FILTER_MODULES, CS_HIDE_SELF, pattern, "", "")
                                        : NULL;
}

static CsFilter *
create_for_function (CsHiding hiding, const CsScope *function)
{
  CsFilter *self =
    create (CS_FILTER_FUNCTION, hiding, function->procedure, function->file, function->module);

  self->line = function->line;
  return self;
}

CsFilter *
cs_filter_new_for_function (CsHiding hiding, const CsScope *frame)
{
  const CsScope function = cs_scope_get_function (frame);

  return create_for_function (hiding, &function);
}

CsFilter *
cs_filter_new_for_library (const char *module)
{
  return create (CS_FILTER_LIBRARY, CS_HIDE_SELF, module, "", "");
}

CsFilter *
cs_filter_new_switch (CsFilterKind kind)
{
  return create (kind, CS_HIDE_SELF, "", "", "");
}

GVariant *
cs_filter_describe (const CsFilter *self)
{
  g_autofree char *words = self->line != 0
                             ? g_strdup_printf ("%s %u", kind_words[self->kind], self->line)
                             : g_strdup (kind_words[self->kind]);

  return g_variant_new (CS_FILTER_DESCRIPTION_TYPE, words, self->hiding, self->pattern, self->file,
                        self->module);
}

static CsScope
describe_function (const char *name, const char *file, const char *module, guint32 line)
{
  return (CsScope){ CS_KIND_FUNCTION, name, module, file, line, "" };
}

CsFilter *
cs_filter_new_from_description (GVariant *description)
{
  const char *words, *name, *file, *module;
  g_autofree char *word = NULL;
  guint32 hiding;
  CsScope function;
  CsFilterKind kind = 0;

  if (!g_variant_is_of_type (description, G_VARIANT_TYPE (CS_FILTER_DESCRIPTION_TYPE)))
    return NULL;

  g_variant_get (description, "(&su&s&s&s)", &words, &hiding, &name, &file, &module);
  word = g_strndup (words, strcspn (words, " "));
  function =
    describe_function (name, file, module, g_ascii_strtoull (words + strlen (word), NULL, 10));
  while (kind < G_N_ELEMENTS (kind_words) && !g_str_equal (word, kind_words[kind]))
    kind++;
  if (hiding < CS_HIDE_SELF || hiding > CS_HIDE_SUBTREE)
    return NULL;

  switch (kind)
    {
    case CS_FILTER_NAMES:
      return cs_filter_new (hiding, function.procedure, NULL);
    case CS_FILTER_MODULES:
      return cs_filter_new_for_modules (function.procedure, NULL);
    case CS_FILTER_FUNCTION:
      return create_for_function (hiding, &function);
    case CS_FILTER_LIBRARY:
      return cs_filter_new_for_library (function.procedure);
    case CS_FILTER_OWN_CODE:
    case CS_FILTER_RECURSION:
      return cs_filter_new_switch (kind);
    default:
      return NULL;
    }
}

gboolean
cs_filter_equal (gconstpointer a, gconstpointer b)
{
  const CsFilter *self = a;
  const CsFilter *other = b;

  return self->kind == other->kind && self->hiding == other->hiding
         && g_str_equal (self->pattern, other->pattern) && g_str_equal (self->file, other->file)
         && g_str_equal (self->module, other->module) && self->line == other->line;
}

CsFilter *
cs_filter_find_kind (const GPtrArray *filters, CsFilterKind kind)
{
  for (guint i = 0; i < filters->len; i++)
    if (cs_filter_get_kind (g_ptr_array_index (filters, i)) == kind)
      return g_ptr_array_index (filters, i);
  return NULL;
}

CsFilterKind
cs_filter_get_kind (const CsFilter *self)
{
  return self->kind;
}

CsHiding
cs_filter_get_hiding (const CsFilter *self)
{
  return self->hiding;
}

const char *
cs_filter_get_pattern (const CsFilter *self)
{
  return self->pattern;
}

gboolean
cs_filter_matches (const CsFilter *self, const CsScope *scope)
{
  const CsScope function = describe_function (self->pattern, self->file, self->module, self->line);

  if (self->kind == CS_FILTER_NAMES)
    {
      g_autofree char *name = cs_scope_dup_name (scope);

      return cs_glob_matches (self->glob, name);
    }
  if (!cs_kind_is_frame (scope->kind))
    return FALSE;
  if (self->kind == CS_FILTER_MODULES)
    return cs_glob_matches (self->glob, scope->module)
           || cs_glob_matches (self->glob, cs_path_get_base (scope->module));
  if (self->kind == CS_FILTER_LIBRARY)
    return g_str_equal (self->pattern, scope->module);
  return self->kind == CS_FILTER_FUNCTION && cs_function_has_frame (&function, scope);
}

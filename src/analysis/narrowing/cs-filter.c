#include "analysis/narrowing/cs-filter.h"

#include <glib/gi18n.h>

#include "analysis/cs-glob.h"
#include "model/cs-error.h"

struct _CsFilter
{
  GObject parent_instance;

  CsHiding hiding;
  char *pattern;
  CsGlob *glob;
};

G_DEFINE_FINAL_TYPE (CsFilter, cs_filter, G_TYPE_OBJECT)

static void
cs_filter_finalize (GObject *object)
{
  CsFilter *self = CS_FILTER (object);

  g_clear_pointer (&self->pattern, g_free);
  g_clear_pointer (&self->glob, cs_glob_free);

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

CsFilter *
cs_filter_new (CsHiding hiding, const char *pattern, GError **error)
{
  CsFilter *self;

  if (*pattern == '\0')
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("the pattern is empty; write a name, in which * stands for any text"));
      return NULL;
    }

  self = g_object_new (CS_TYPE_FILTER, NULL);
  self->hiding = hiding;
  self->pattern = g_utf8_make_valid (pattern, -1);
  self->glob = cs_glob_new (pattern);
  return self;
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
cs_filter_matches (const CsFilter *self, const char *name)
{
  return cs_glob_matches (self->glob, name);
}

#include "analysis/views/cs-path-pattern.h"

#include <glib/gi18n.h>

#include "analysis/cs-glob.h"
#include "model/cs-error.h"

/* Bit n of a state says that the first n steps match. */
#define MAX_STEPS 63
#define AFTER(n_steps) ((CsPathState) 1 << (n_steps))

struct _CsPathPattern
{
  guint n_steps;
  CsGlob *steps[MAX_STEPS]; /* NULL for "**" */
};

CsPathPattern *
cs_path_pattern_new (const char *text, GError **error)
{
  g_autoptr (CsPathPattern) self = g_new0 (CsPathPattern, 1);
  g_auto (GStrv) steps = g_strsplit (text, ";", 0);

  if (g_strv_length (steps) > MAX_STEPS)
    {
      cs_fail (error, CS_ERROR_USAGE,
               _ ("a path can have at most %d steps; “**” stands for any number of rows"),
               MAX_STEPS);
      return NULL;
    }

  for (guint i = 0; i == 0 || steps[i] != NULL; i++)
    {
      if (steps[i] == NULL || *g_strstrip (steps[i]) == '\0')
        {
          cs_fail (error, CS_ERROR_USAGE,
                   _ ("step %u of the path is empty; write a path such as “**;main;solve*”"),
                   i + 1);
          return NULL;
        }
      self->steps[self->n_steps++] = g_str_equal (steps[i], "**") ? NULL : cs_glob_new (steps[i]);
    }
  return g_steal_pointer (&self);
}

void
cs_path_pattern_free (CsPathPattern *self)
{
  for (guint i = 0; i < self->n_steps; i++)
    g_clear_pointer (&self->steps[i], cs_glob_free);
  g_free (self);
}

static CsPathState
skip_empty_runs (const CsPathPattern *self, CsPathState state)
{
  for (guint i = 0; i < self->n_steps; i++)
    if (self->steps[i] == NULL && (state & AFTER (i)))
      state |= AFTER (i + 1);
  return state;
}

CsPathState
cs_path_pattern_start (const CsPathPattern *self)
{
  return skip_empty_runs (self, AFTER (0));
}

CsPathState
cs_path_pattern_step (const CsPathPattern *self, CsPathState state, const char *name)
{
  CsPathState next = CS_PATH_DEAD_END;

  for (guint i = 0; i < self->n_steps; i++)
    if (!(state & AFTER (i)))
      continue;
    else if (self->steps[i] == NULL)
      next |= AFTER (i);
    else if (cs_glob_matches (self->steps[i], name))
      next |= AFTER (i + 1);
  return skip_empty_runs (self, next);
}

gboolean
cs_path_pattern_accepts (const CsPathPattern *self, CsPathState state)
{
  return (state & AFTER (self->n_steps)) != 0;
}

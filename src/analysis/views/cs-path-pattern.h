#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Globs for the names on the way down to a row, as in "a;**;b*", where "**" is any run of rows. */
typedef struct _CsPathPattern CsPathPattern;

/* How far the pattern has got. */
typedef guint64 CsPathState;

#define CS_PATH_DEAD_END ((CsPathState) 0)

CsPathPattern *cs_path_pattern_new (const char *text, GError **error);
void cs_path_pattern_free (CsPathPattern *self);

CsPathState cs_path_pattern_start (const CsPathPattern *self);
CsPathState cs_path_pattern_step (const CsPathPattern *self, CsPathState state, const char *name);
gboolean cs_path_pattern_accepts (const CsPathPattern *self, CsPathState state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPathPattern, cs_path_pattern_free)

G_END_DECLS

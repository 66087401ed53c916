#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A pattern for the path to a row, with a glob for each name, as in "a;**;b*". "**" matches any
 * number of rows. */
typedef struct _CsPathPattern CsPathPattern;

/* How much of the pattern has been matched. */
typedef guint64 CsPathState;

#define CS_PATH_DEAD_END ((CsPathState) 0)

CsPathPattern *cs_path_pattern_new (const char *text, GError **error);
void cs_path_pattern_free (CsPathPattern *self);

CsPathState cs_path_pattern_start (const CsPathPattern *self);
CsPathState cs_path_pattern_step (const CsPathPattern *self, CsPathState state, const char *name);
gboolean cs_path_pattern_accepts (const CsPathPattern *self, CsPathState state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPathPattern, cs_path_pattern_free)

G_END_DECLS

#pragma once

#include "formats/cube/cs-cube-members.h"
#include "model/cs-progress.h"
#include "model/cs-thread-list.h"
#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A metric as the file declares it. Missing texts are empty. */
typedef struct
{
  gint64 id;
  gboolean is_ghost;
  guint parent; /* its position + 1, or 0 */
  const char *type;
  const char *name;
  const char *title;
  const char *value_type;
  const char *unit;
  const char *description;
} CsCubeMetric;

/* All that we keep of anchor.xml. */
typedef struct
{
  const char *version;
  const char *creator;
  GArray *metrics; /* of CsCubeMetric */
  CsTree *tree;    /* the contexts follow the root in the file's order */
  GArray *threads; /* of CsThread, whose slots are the places in a row of values */
  GStringChunk *texts;
} CsCubeAnchor;

CsCubeAnchor *
cs_cube_anchor_read (const CsCubeMember *member, CsProgress *progress, GError **error);
void cs_cube_anchor_free (CsCubeAnchor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCubeAnchor, cs_cube_anchor_free)

G_END_DECLS

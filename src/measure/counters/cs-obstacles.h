#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What prevents counting. Each field is a reason, or NULL if nothing does. */
typedef struct
{
  char *software;
  char *hardware;
  char *presets;
} CsObstacles;

void cs_obstacles_find (CsObstacles *self);
void cs_obstacles_clear (CsObstacles *self);

/* A headline, and a few sentences about the cause and about what still works. */
const char *cs_obstacles_get_title (const CsObstacles *self);
char *cs_obstacles_dup_advice (const CsObstacles *self);

G_END_DECLS

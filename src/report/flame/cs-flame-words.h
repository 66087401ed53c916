#pragma once

#include "report/flame/cs-flame.h"

G_BEGIN_DECLS

/* "Top-down flame graph of CPU time in solve". */
char *cs_flame_dup_title (const CsFlame *self);

/* A few sentences: the cost shown, what is left out, and what the search has found. */
char *cs_flame_dup_summary (const CsFlame *self);

/* What is written in a box: "solve", "All" or "12 more". */
char *cs_flame_dup_box_name (const CsFlame *self, const CsFlameBox *box);

/* A box's name, cost and location, with @separator between them. */
char *cs_flame_dup_box_text (const CsFlame *self, const CsFlameBox *box, const char *separator);

G_END_DECLS

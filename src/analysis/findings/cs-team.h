#pragma once

#include "analysis/findings/cs-work-map.h"

G_BEGIN_DECLS

/* Ranks or threads that are meant to do equal work, and how much of it each function has. */
typedef struct _CsTeam CsTeam;

/* @map must outlive it. */
CsTeam *cs_team_new (const CsWorkMap *map);
void cs_team_free (CsTeam *self);

/* @sums has the slots of the map, with the value in each one's first operand. */
void cs_team_add (CsTeam *self, guint member, const CsTally *sums);
void cs_team_clear (CsTeam *self);

/* Of guint. */
const GArray *cs_team_get_members (const CsTeam *self);

/* The slots that any member has touched. */
const guint32 *cs_team_list_slots (const CsTeam *self, guint32 *n_slots);
gboolean cs_team_has_slot (const CsTeam *self, guint32 slot);

/* The largest work in the procedure less the mean. */
double cs_team_get_excess (const CsTeam *self, CsProcedureId procedure);

/* How much of that can have kept other threads idle. Threads take tasks and iterations as they
 * come, so one that has more of this function may have as much less of the next. */
double cs_team_get_uncompensated (const CsTeam *self, CsProcedureId procedure);

G_END_DECLS

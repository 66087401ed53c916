#pragma once

#include "analysis/findings/cs-work-map.h"

G_BEGIN_DECLS

/* Ranks or threads that are meant to do equal work, with their work in each function. */
typedef struct _CsTeam CsTeam;

/* @map must outlive it. */
CsTeam *cs_team_new (const CsWorkMap *map);
void cs_team_free (CsTeam *self);

/* Adds a member. @sums has the map's slots, with each value in the slot's first operand. */
void cs_team_add (CsTeam *self, guint member, const CsTally *sums);
void cs_team_clear (CsTeam *self);

/* The members, as an array of guint. */
const GArray *cs_team_get_members (const CsTeam *self);

/* The slots that any member has touched. */
const guint32 *cs_team_list_slots (const CsTeam *self, guint32 *n_slots);
gboolean cs_team_has_slot (const CsTeam *self, guint32 slot);

/* The members' maximum work in @procedure minus their mean. */
double cs_team_get_excess (const CsTeam *self, CsProcedureId procedure);

/* The part of that excess which can have kept other threads idle. Threads take tasks and iterations
 * dynamically, so one with more work in this function may have as much less in another. */
double cs_team_get_uncompensated (const CsTeam *self, CsProcedureId procedure);

G_END_DECLS

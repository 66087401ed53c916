#include "analysis/findings/cs-team.h"

#include <math.h>

/* What is kept of each slot. The last two are sums of the member that has the maximum. */
enum
{
  SUM,
  MAXIMUM,
  WORK_IN_PHASE,
  PARALLEL_WORK,
  N_FIGURES,
};

struct _CsTeam
{
  const CsWorkMap *map;
  const CsWorkSlots *slots;
  GArray *members;
  CsTally *figures;
};

CsTeam *
cs_team_new (const CsWorkMap *map)
{
  const CsWorkSlots *slots = cs_work_map_get_slots (map);
  CsTeam *self = g_new (CsTeam, 1);

  *self = (CsTeam){ map, slots, g_array_new (FALSE, FALSE, sizeof (guint)),
                    cs_tally_new (slots->n_slots, N_FIGURES) };
  return self;
}

void
cs_team_free (CsTeam *self)
{
  g_array_unref (self->members);
  cs_tally_free (self->figures);
  g_free (self);
}

void
cs_team_add (CsTeam *self, guint member, const CsTally *sums)
{
  g_array_append_val (self->members, member);
  for (guint32 i = 0; i < sums->n_touched; i++)
    {
      const guint32 slot = sums->touched[i];
      const double value = *cs_tally_get (sums, slot);
      double *figures = cs_tally_get (self->figures, slot);
      const CsPhase *phase;

      cs_tally_add (self->figures, slot, SUM, value);
      if (!(value > figures[MAXIMUM]))
        continue;

      phase = slot < self->slots->n_procedures ? cs_work_map_get_phase (self->map, slot) : NULL;
      figures[MAXIMUM] = value;
      figures[WORK_IN_PHASE] = phase != NULL ? *cs_tally_get (sums, phase->work) : 0;
      figures[PARALLEL_WORK] = *cs_tally_get (sums, self->slots->parallel.work);
    }
}

void
cs_team_clear (CsTeam *self)
{
  g_array_set_size (self->members, 0);
  cs_tally_clear (self->figures);
}

const GArray *
cs_team_get_members (const CsTeam *self)
{
  return self->members;
}

const guint32 *
cs_team_list_slots (const CsTeam *self, guint32 *n_slots)
{
  *n_slots = self->figures->n_touched;
  return self->figures->touched;
}

gboolean
cs_team_has_slot (const CsTeam *self, guint32 slot)
{
  return self->figures->is_touched[slot];
}

double
cs_team_get_excess (const CsTeam *self, CsProcedureId procedure)
{
  const double *figures = cs_tally_get (self->figures, procedure);

  return figures[MAXIMUM] - figures[SUM] / self->members->len;
}

/* What a thread with this @work in the phase costs the team: its lead over the mean, and the time
 * that even the busiest thread stood at barriers, which shows that the lead changed hands. */
static double
measure_delay (const CsTeam *self, const CsPhase *phase, double work)
{
  const double *of_work = cs_tally_get (self->figures, phase->work);
  const double *of_span = cs_tally_get (self->figures, phase->span);

  return work - of_work[SUM] / self->members->len + of_span[MAXIMUM] - of_work[MAXIMUM];
}

double
cs_team_get_uncompensated (const CsTeam *self, CsProcedureId procedure)
{
  const double *figures = cs_tally_get (self->figures, procedure);
  const CsPhase *phase = cs_work_map_get_phase (self->map, procedure);
  double lost = cs_team_get_excess (self, procedure);

  if (phase == NULL)
    return lost;

  /* While one thread is in a region's body, the others may be running the tasks that it makes. */
  if (cs_team_has_slot (self, self->slots->tasks.work) && phase->work != self->slots->whole.work)
    lost = fmin (lost, measure_delay (self, &self->slots->parallel, figures[PARALLEL_WORK]));
  return fmin (lost, measure_delay (self, phase, figures[WORK_IN_PHASE]));
}

#include "sampler/openmp/cs-teams.h"

#include <stddef.h>

_Thread_local CsTeams *cs_own_teams;

void
cs_teams_init (CsTeams *self, uintptr_t stack_top)
{
  self->stack_top = stack_top;
  self->number = CS_RAW_NO_TEAM;
  self->joined = NULL;
  self->n_waits = self->n_regions = 0;
  cs_own_teams = self;
}

CsRegion *
cs_teams_begin_region (CsTeams *self)
{
  const unsigned level = self->n_regions++;

  if (level >= CS_MAX_NESTED_REGIONS)
    return NULL;

  self->regions[level].owner = self;
  return &self->regions[level];
}

void
cs_teams_end_region (CsTeams *self)
{
  atomic_uint *generation;

  if (self->n_regions == 0 || --self->n_regions >= CS_MAX_NESTED_REGIONS)
    return;

  /* Only this thread writes it, and an atomic addition would be slow. */
  generation = &self->regions[self->n_regions].generation;
  atomic_store_explicit (generation, *generation + 1, memory_order_release);
}

void
cs_teams_join (CsTeams *self, const CsRegion *region)
{
  if (region->owner == self)
    return;

  self->joined = NULL;
  atomic_signal_fence (memory_order_seq_cst);
  self->n_waits = 0;
  self->joined_generation = region->generation;
  atomic_signal_fence (memory_order_seq_cst);
  self->joined = region;
}

void
cs_teams_set_number (CsTeams *self, const CsRegion *region, unsigned number)
{
  const bool is_nested = region != region->owner->regions || region->owner->joined != NULL;

  if (self->number == CS_RAW_NO_TEAM)
    self->number = is_nested ? CS_RAW_NESTED_TEAM : (int32_t) number;
}

void
cs_teams_begin_wait (CsTeams *self, CsWait wait)
{
  if (self->n_waits < CS_MAX_NESTED_WAITS)
    self->waits[self->n_waits] = wait;
  atomic_signal_fence (memory_order_seq_cst);
  self->n_waits++;
}

void
cs_teams_end_wait (CsTeams *self)
{
  self->n_waits -= self->n_waits > 0;
}

const CsRegion *
cs_teams_get_joined (const CsTeams *self)
{
  const CsRegion *region = self->joined;

  return region != NULL && region->generation == self->joined_generation ? region : NULL;
}

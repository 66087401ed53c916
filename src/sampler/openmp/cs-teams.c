#include "sampler/openmp/cs-teams.h"

#include <stddef.h>

#define ADDRESS_BITS 48

_Thread_local CsTeams *cs_own_teams;

void
cs_teams_init (CsTeams *self, uintptr_t stack_top)
{
  self->stack_top = stack_top;
  self->number = CS_RAW_NO_TEAM;
  self->joined = 0;
  self->unread = NULL;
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
  _Atomic uint16_t *generation;

  if (self->n_regions == 0 || --self->n_regions >= CS_MAX_NESTED_REGIONS)
    return;

  /* Only this thread writes it, and an atomic addition would be slow. */
  generation = &self->regions[self->n_regions].generation;
  atomic_store_explicit (generation, *generation + 1, memory_order_release);
}

CsRegionTicket
cs_region_get_ticket (const CsRegion *self)
{
  return (uint64_t) self->generation << ADDRESS_BITS | (uintptr_t) self;
}

static const CsRegion *
get_region (CsRegionTicket ticket)
{
  return (const CsRegion *) (ticket & ((UINT64_C (1) << ADDRESS_BITS) - 1));
}

void
cs_teams_join (CsTeams *self, CsRegionTicket ticket)
{
  if ((uintptr_t) get_region (ticket) - (uintptr_t) self < sizeof *self)
    return;

  self->n_waits = 0;
  self->joined = ticket;
}

void
cs_teams_join_unread (CsTeams *self, const CsRegionTicket *ticket)
{
  __builtin_prefetch (ticket);
  self->n_waits = 0;
  self->unread = ticket;
}

static CsRegionTicket
get_ticket (const CsTeams *self)
{
  const CsRegionTicket *unread = self->unread;

  return unread != NULL ? *unread : self->joined;
}

void
cs_teams_set_number (CsTeams *self, CsRegionTicket ticket, unsigned number)
{
  const CsRegion *region = get_region (ticket);

  if (self->number == CS_RAW_NO_TEAM)
    self->number = region != region->owner->regions || get_ticket (region->owner) != 0
                     ? CS_RAW_NESTED_TEAM
                     : (int32_t) number;
}

void
cs_teams_begin_wait (CsTeams *self, CsWait wait)
{
  if (self->n_waits < CS_MAX_NESTED_WAITS)
    self->waits[self->n_waits] = wait;
  self->joined = get_ticket (self);
  atomic_signal_fence (memory_order_seq_cst);
  self->unread = NULL;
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
  const CsRegionTicket ticket = get_ticket (self);
  const CsRegion *region = get_region (ticket);

  return region != NULL && cs_region_get_ticket (region) == ticket ? region : NULL;
}

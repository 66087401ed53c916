#pragma once

#include <stdatomic.h>

#include "sampler/cs-raw-format.h"
#include "sampler/unwind/cs-cpu.h"

/* Where a thread stands in OpenMP, whichever runtime tells. Keeping this up costs a few stores a
 * region; stacks are followed only when a sample falls. */

#define CS_MAX_NESTED_REGIONS 8
#define CS_MAX_NESTED_WAITS 64

typedef struct _CsTeams CsTeams;

/* A parallel region, in the memory of the thread that began it, which is never given back. Its
 * workers follow that thread's stack from @caller, where it stands still until the region ends. */
typedef struct
{
  const CsTeams *owner;
  _Atomic uint16_t generation; /* it rises when the region ends */
  CsRegisters caller;
} CsRegion;

/* A region's address and generation in one word, so that joining it reads none of its memory, which
 * another core has just written. 0 is none. */
typedef uint64_t CsRegionTicket;

typedef struct
{
  uintptr_t sp; /* of the runtime's frame that waits */
  CsRawPlace place;
} CsWait;

struct _CsTeams
{
  uintptr_t stack_top;
  int32_t number; /* as in a CS_RAW_IDENTITY record */

  CsRegionTicket joined;        /* the latest region of another thread's that this one worked in */
  const CsRegionTicket *unread; /* stands for that until the thread first waits; or NULL */

  unsigned n_waits; /* it and the next may exceed what is kept */
  unsigned n_regions;
  CsWait waits[CS_MAX_NESTED_WAITS];
  CsRegion regions[CS_MAX_NESTED_REGIONS];
};

/* The calling thread's; NULL if it is not sampled. */
extern _Thread_local CsTeams *cs_own_teams;

/* Also makes it the calling thread's. */
void cs_teams_init (CsTeams *self, uintptr_t stack_top);

/* The caller fills in the registers. NULL if regions are nested too deeply; it must still end. */
CsRegion *cs_teams_begin_region (CsTeams *self);
void cs_teams_end_region (CsTeams *self);

CsRegionTicket cs_region_get_ticket (const CsRegion *self);

/* For each member as it starts on a region's body. */
void cs_teams_join (CsTeams *self, CsRegionTicket ticket);

/* For a worker. The ticket is fetched while the body runs, and must stay until the region ends. */
void cs_teams_join_unread (CsTeams *self, const CsRegionTicket *ticket);

void cs_teams_set_number (CsTeams *self, CsRegionTicket ticket, unsigned number);

void cs_teams_begin_wait (CsTeams *self, CsWait wait);
void cs_teams_end_wait (CsTeams *self);

/* The region that it is a worker in, unless that has ended. */
const CsRegion *cs_teams_get_joined (const CsTeams *self);

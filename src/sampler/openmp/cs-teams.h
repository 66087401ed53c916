#pragma once

#include <stdatomic.h>

#include "sampler/cs-raw-format.h"
#include "sampler/unwind/cs-cpu.h"

/* A thread's OpenMP state, from whichever runtime reports it. Maintaining it costs a few stores for
 * each region. Stacks are unwound only when a sample is taken. */

#define CS_MAX_NESTED_REGIONS 8
#define CS_MAX_NESTED_WAITS 64

typedef struct _CsTeams CsTeams;

/* A parallel region. It lies in the memory of the thread that began it, which is never freed. Its
 * workers unwind that thread's stack from @caller, which stays unchanged until the region ends. */
typedef struct
{
  const CsTeams *owner;
  _Atomic uint16_t generation; /* it rises when the region ends */
  CsRegisters caller;
} CsRegion;

/* A region's address and generation in one word, so that joining the region reads none of its
 * memory, which another core has just written. 0 means none. */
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

  CsRegionTicket joined;        /* the latest region of another thread that this one worked in */
  const CsRegionTicket *unread; /* replaces @joined until the thread first waits; or NULL */

  unsigned n_waits; /* this and the next may exceed the sizes of the arrays */
  unsigned n_regions;
  CsWait waits[CS_MAX_NESTED_WAITS];
  CsRegion regions[CS_MAX_NESTED_REGIONS];
};

/* The calling thread's state; NULL if it is not sampled. */
extern _Thread_local CsTeams *cs_own_teams;

/* Initializes the state, and makes it the calling thread's. */
void cs_teams_init (CsTeams *self, uintptr_t stack_top);

/* Begins a region, whose registers the caller fills in. NULL if regions are nested too deeply; the
 * region must still be ended. */
CsRegion *cs_teams_begin_region (CsTeams *self);
void cs_teams_end_region (CsTeams *self);

CsRegionTicket cs_region_get_ticket (const CsRegion *self);

/* Each member calls this as it starts on a region's body. */
void cs_teams_join (CsTeams *self, CsRegionTicket ticket);

/* The same for a worker. The ticket is fetched while the body runs, and must stay valid until the
 * region ends. */
void cs_teams_join_unread (CsTeams *self, const CsRegionTicket *ticket);

void cs_teams_set_number (CsTeams *self, CsRegionTicket ticket, unsigned number);

void cs_teams_begin_wait (CsTeams *self, CsWait wait);
void cs_teams_end_wait (CsTeams *self);

/* The region that the thread is a worker in, unless that has ended. */
const CsRegion *cs_teams_get_joined (const CsTeams *self);

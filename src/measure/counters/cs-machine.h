#pragma once

#include "measure/counters/cs-caches.h"
#include "measure/counters/cs-obstacles.h"

G_BEGIN_DECLS

/* PAPI's description of the machine. Nothing here starts PAPI in this process. */
typedef struct
{
  GPtrArray *sections[CS_N_SECTIONS]; /* of CsItem */
  GArray *caches;                     /* of CsCache, with the TLBs */
  CsObstacles obstacles;
} CsMachine;

CsMachine *cs_machine_new (GError **error);
void cs_machine_free (CsMachine *self);

/* The host and its processor in one line of plain text. */
char *cs_machine_dup_summary (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMachine, cs_machine_free)

G_END_DECLS

#pragma once

#include "measure/counters/cs-facts.h"

#include <stdio.h>

G_BEGIN_DECLS

#define CS_FULLY_ASSOCIATIVE G_MAXSHORT

typedef enum
{
  CS_CACHE_UNIFIED,
  CS_CACHE_DATA,
  CS_CACHE_INSTRUCTION,
  CS_CACHE_TRACE,
  CS_CACHE_VECTOR,
} CsCacheKind;

/* A cache, or a TLB for one size of page. Sizes are in bytes, and zero or less is unknown. */
typedef struct
{
  gboolean is_tlb;
  int level; /* from 1 */
  CsCacheKind kind;
  int associativity;
  double size; /* for a TLB, of all the pages that it can hold */
  double entry_size;
  int n_entries;

  /* The kernel's figures for the first processor's cache. On AMD, PAPI adds up all L3 of a
   * socket. */
  int n_sharing_threads;
  double instance_size;
} CsCache;

/* The CsPapiListing of all caches and TLBs, by level. */
void cs_caches_write (FILE *records);

/* Adds the kernel's figures, from a @folder such as /sys/devices/system/cpu/cpu0/cache. */
void cs_caches_complete (GArray *caches, const char *folder);

/* "L1 data", for people. */
char *cs_cache_dup_title (const CsCache *self);

CsItem *cs_cache_add_item (const CsCache *self, GPtrArray *items);

G_END_DECLS

#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sampler/cs-binding.h"
#include "sampler/cs-pages.h"

#define CS_MAX_BUILD_ID 64

/* A range of executable memory. */
typedef struct
{
  uintptr_t start;
  uintptr_t end;
  uint64_t offset;
  uintptr_t header;    /* where its file's first page is mapped, or 0 */
  uint32_t path;       /* its position among the paths */
  uint32_t numbers[3]; /* free for the owner's use; 0 until then */
} CsMapping;

/* The process's code as one thread knows it, read from /proc/self/maps, since asking the loader
 * would take its lock. Everything here is safe in a signal handler. Initialize it to zeros. */
typedef struct
{
  CsPages mappings; /* of CsMapping, in order */
  size_t n_mappings;
  CsPages paths;
  size_t paths_size;
  unsigned long n_unloads;
  char text[2 * PATH_MAX];
} CsMappings;

void cs_mappings_refresh (CsMappings *self);

/* Forgets all mappings, and returns true, if a library may have been unloaded since the last
 * call. */
bool cs_mappings_expire (CsMappings *self);

/* Sets the numbers of each mapping to 0. */
void cs_mappings_reset_numbers (CsMappings *self);

/* The mapping at @address, valid until the next refresh. NULL if no code is known there. */
CsMapping *cs_mappings_find (const CsMappings *self, uintptr_t address);

const char *cs_mappings_get_path (const CsMappings *self, const CsMapping *mapping);
CsCodeKind
cs_mappings_get_kind (const CsMappings *self, const CsMapping *mapping, uintptr_t address);

/* The .eh_frame_hdr of the mapping's module, or NULL. */
const uint8_t *cs_mapping_find_unwind_index (const CsMapping *self);

/* The module's build ID in hexadecimal; empty if it has none. */
void cs_mapping_get_build_id (const CsMapping *self, char text[2 * CS_MAX_BUILD_ID + 1]);

/* A count that changes whenever a library may have been unloaded. */
unsigned long cs_count_unloads (void);

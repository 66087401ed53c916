#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sampler/cs-raw-format.h"

/* The process's file of samples. It is written through shared mappings, so that records survive
 * however the process ends, and no descriptor stays open to disturb the program. */

/* Makes the file, or reopens it after exec. NULL on failure. */
CsRawHeader *cs_log_open (const char *folder);

/* Makes the file visible to other machines. NFS does not do that by itself for data written through
 * a mapping. */
void cs_log_publish (void);

/* One thread's part of the file. Initialize it to zeros, except for the thread. */
typedef struct
{
  uint32_t thread;
  CsRawChunk *chunk;
  CsRawRecord *last;
  bool has_failed;
} CsLog;

/* Adds a record. @texts (optional) ends with NULL. After a failure, nothing more is added. Safe in
 * a signal handler. */
void cs_log_add (CsLog *self, CsRawRecord record, const char *const *texts);

/* Adds @sample, or lengthens the last record if that is the same sample. */
void cs_log_add_or_extend (CsLog *self, CsRawRecord sample);

void cs_log_fail (CsLog *self, int error);
void cs_log_close (CsLog *self);

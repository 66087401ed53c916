#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sampler/cs-raw-format.h"

/* The process's file. It is written through shared mappings, so what is recorded outlives any end
 * of the process, and no descriptor stays open for the program to trip over. */

/* Makes the file, or after exec takes it up again. NULL on failure. */
CsRawHeader *cs_log_open (const char *folder);

/* NFS shows other machines what was written through a mapping only when told to. */
void cs_log_publish (void);

/* One thread's part of it. All zero but for the thread is a new one. */
typedef struct
{
  uint32_t thread;
  CsRawChunk *chunk;
  CsRawRecord *last;
  bool has_failed;
} CsLog;

/* @texts (optional) ends with NULL. After a failure, nothing more is added. Safe in a signal
 * handler. */
void cs_log_add (CsLog *self, CsRawRecord record, const char *const *texts);

/* Lengthens the last record instead, if that is the same sample. */
void cs_log_add_or_extend (CsLog *self, CsRawRecord sample);

void cs_log_fail (CsLog *self, int error);
void cs_log_close (CsLog *self);

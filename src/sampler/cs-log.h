#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sampler/cs-raw-format.h"

/* The process's file. It is written through shared mappings, so what is recorded outlives any end
 * of the process, and no descriptor stays open for the program to trip over. */

/* Makes the file, or after exec takes it up again. NULL on failure. */
CsRawHeader *cs_log_open (const char *folder);

/* One thread's part of it. All zero but for the thread is a new one. */
typedef struct
{
  uint32_t thread;
  CsRawChunk *chunk;
  bool has_failed;
} CsLog;

/* Adds @record and then @text (optional), and gives its place, which lasts until the next call.
 * After a failure it gives NULL for good. Safe in a signal handler. */
CsRawRecord *cs_log_add (CsLog *self, CsRawRecord record, const char *text);

void cs_log_fail (CsLog *self, int error);
void cs_log_close (CsLog *self);

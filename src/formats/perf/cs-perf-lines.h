#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define CS_PERF_NO_TIME (-1)

/* Which numbers stand between a sample's thread and its event. */
typedef enum
{
  CS_PERF_TIMED, /* the time, and perhaps the period */
  CS_PERF_PERIOD_ONLY,
  CS_PERF_BARE,
} CsPerfLayout;

/* A part of a line. */
typedef struct
{
  const char *start;
  gsize length;
} CsPerfWord;

/* The first line of a sample. */
typedef struct
{
  CsPerfWord command;
  gint64 process; /* -1 if unknown */
  gint64 thread;
  gint64 time;        /* in nanoseconds */
  gint64 period;      /* negative if there is none */
  gsize period_width; /* with the spaces before it */
  CsPerfWord event;   /* empty if it is not printed */
  const char *rest;
} CsPerfHeader;

gboolean cs_perf_parse_header (const char *line, CsPerfLayout layout, CsPerfHeader *header);

/* The text after the address in a frame's line; NULL if @line has no address. */
const char *cs_perf_skip_address (const char *line, guint64 *address);

/* The frame that a sample without a stack has after its event, or NULL. */
const char *cs_perf_find_lone_frame (const CsPerfHeader *header);

/* Cuts such a frame off after its module, where "-F +insn" and others add fields. Returns the new
 * length. */
gsize cs_perf_remove_last_fields (char *frame);

/* Removes the "+0x1a" after the symbol from the text after the address. Returns the new length. */
gsize cs_perf_remove_offset (char *text, gsize length);

/* Splits the remaining text into symbol and module. A missing one is empty. */
void cs_perf_split_frame (const char *text, char **symbol, char **module);

/* The event's name without its modifiers and terms. */
char *cs_perf_dup_event_name (const char *event);

G_END_DECLS

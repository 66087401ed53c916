#pragma once

#include <glib.h>

#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

/* Times and weights are below this, so that sums of a few cannot overflow. */
#define CS_RAW_MAX_AMOUNT (G_MAXINT64 / 4)

gboolean cs_raw_file_read_header (const char *path, CsRawHeader *header, GError **error);

/* The text at @position among those that follow a record that was read; empty if there are
 * fewer. */
const char *cs_raw_record_get_text (const CsRawRecord *record, guint position);

/* Returns FALSE if the record is invalid at this point. */
typedef gboolean (*CsRawFunc) (guint32 thread, const CsRawRecord *record, gpointer user_data);

/* Passes each thread's records to @func in order, up to the first damage. */
gboolean cs_raw_file_read_records (const char *path,
                                   const CsRawHeader *header,
                                   CsRawFunc func,
                                   gpointer user_data,
                                   GError **error);

G_END_DECLS

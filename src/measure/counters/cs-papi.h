#pragma once

#include <glib.h>
#include <stdio.h>

G_BEGIN_DECLS

/* The component that counts for one process, on the processor and in the kernel. */
#define CS_PAPI_CPU_COMPONENT "perf_event"

/* Why PAPI's component for the processor does not work, or NULL if it does. */
const char *cs_papi_get_cpu_failure (void);

/* A question runs after fork(), so it may use only PAPI, libpfm and the C library. */
typedef void (*CsPapiQuestion) (gconstpointer data, gpointer answer);

/* Runs @question in a process of its own. PAPI's components start threads, load drivers and set
 * variables, which a command that is about to be measured must not inherit. @answer is plain data,
 * and is unchanged on failure. */
gboolean cs_papi_ask (CsPapiQuestion question, gconstpointer data, gpointer answer, gsize size);

/* The same for an answer of unknown length: @listing writes records of @record_size bytes. */
typedef void (*CsPapiListing) (FILE *records);
GArray *cs_papi_list (CsPapiListing listing, guint record_size, GError **error);

G_END_DECLS

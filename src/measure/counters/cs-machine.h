#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The host and its processor in one line of plain text. It does not start PAPI in this process. */
char *cs_machine_dup_summary (void);

G_END_DECLS

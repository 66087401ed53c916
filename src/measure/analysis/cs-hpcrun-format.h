#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* From now on, cs_open_experiment() opens a measurement folder too, through a database in the
 * cache. It calls cs_forbid_downloads(), so call it before any thread starts. */
void cs_hpcrun_format_enable (void);

G_END_DECLS

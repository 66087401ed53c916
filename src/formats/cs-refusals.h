#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* Errors for formats that we recognize but do not read. Each function returns whether it has set
 * one. @names are the names in @folder. */

gboolean cs_refuse_foreign_binary (const CsFileStart *start, GError **error);
gboolean cs_refuse_foreign_text (const CsFileStart *start, GError **error);

/* Refuses a text that no reader has claimed, if it resembles a known format. */
gboolean cs_refuse_near_miss (const CsFileStart *start, GError **error);

/* Refuses our own samples that are not yet a database. */
gboolean cs_refuse_raw_samples (const char *folder, GError **error);

/* Says why a folder that no reader claims is not a profile. */
void cs_refuse_folder (const char *folder, const GPtrArray *names, GError **error);

G_END_DECLS

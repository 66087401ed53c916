#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* Errors for what we know but do not read. Each of these gives whether it has set one. @names are
 * those in @folder. */

gboolean cs_refuse_foreign_binary (const CsFileStart *start, GError **error);
gboolean cs_refuse_foreign_text (const CsFileStart *start, GError **error);

/* For a text that no reader has claimed. */
gboolean cs_refuse_near_miss (const CsFileStart *start, GError **error);

/* Samples of ours that are not yet a database. */
gboolean cs_refuse_raw_samples (const char *folder, GError **error);

/* Says why a folder that no reader claims is no profile. */
void cs_refuse_folder (const char *folder, const GPtrArray *names, GError **error);

G_END_DECLS

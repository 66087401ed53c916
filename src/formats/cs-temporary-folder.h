#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A private folder. It is removed with the last reference, or when the program ends,
 * even by a signal. */
#define CS_TYPE_TEMPORARY_FOLDER (cs_temporary_folder_get_type ())
G_DECLARE_FINAL_TYPE (CsTemporaryFolder, cs_temporary_folder, CS, TEMPORARY_FOLDER, GObject)

/* A folder in $TMPDIR. Messages call it @display_name. */
CsTemporaryFolder *cs_temporary_folder_new (const char *display_name, GError **error);

/* A folder "unfinished-…" inside @parent, which is made if need be. Messages call it @parent. */
CsTemporaryFolder *cs_temporary_folder_new_inside (const char *parent, GError **error);

const char *cs_temporary_folder_get_path (const CsTemporaryFolder *self);

G_END_DECLS

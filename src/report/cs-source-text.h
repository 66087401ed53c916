#pragma once

#include "analysis/cs-source-file.h"

G_BEGIN_DECLS

/* A request for a worker thread to find and read a source file. @folders are as from
 * g_file_get_parse_name(), and the result is a CsSourceText. */
gpointer
cs_source_request_new (CsExperiment *experiment, const char *file, const char *const *folders);
void cs_source_request_free (gpointer data);
gpointer cs_source_request_run (gconstpointer data, CsProgress *progress, GError **error);

/* Finds the file to edit instead, without reading it. That is the database's copy only if there is
 * no other. */
gpointer cs_source_request_find_editable (gconstpointer data, CsProgress *progress, GError **error);

void cs_source_text_free (CsSourceText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSourceText, cs_source_text_free)

G_END_DECLS

#pragma once

#include <gio/gio.h>

#include "app/state/cs-view-source.h"

G_BEGIN_DECLS

/* A single profile. */
#define CS_TYPE_FILE_SOURCE (cs_file_source_get_type ())
G_DECLARE_FINAL_TYPE (CsFileSource, cs_file_source, CS, FILE_SOURCE, CsViewSource)

CsViewSource *cs_file_source_new (GFile *file);

/* These take any kind of source. */

/* What stands for the profile and opens it again; NULL unless @source is one that has loaded. */
GFile *cs_view_source_get_main_file (CsViewSource *source);

/* Whether @file is the one that was asked for, or the main file. */
gboolean cs_view_source_has_file (CsViewSource *source, GFile *file);

G_END_DECLS

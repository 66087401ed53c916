#pragma once

#include <gio/gio.h>

#include "app/state/cs-view-source.h"

G_BEGIN_DECLS

/* A single profile, as a source of views. */
#define CS_TYPE_FILE_SOURCE (cs_file_source_get_type ())
G_DECLARE_FINAL_TYPE (CsFileSource, cs_file_source, CS, FILE_SOURCE, CsViewSource)

CsViewSource *cs_file_source_new (GFile *file);

/* These take any kind of source. */

/* The file that identifies the profile and reopens it; NULL unless @source is a loaded profile. */
GFile *cs_view_source_get_main_file (CsViewSource *source);

/* Whether @file is the requested file or the main file. */
gboolean cs_view_source_has_file (CsViewSource *source, GFile *file);

G_END_DECLS

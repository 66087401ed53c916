#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Opens an HPCToolkit database of version 2.0 to 2.2, given its experiment.xml. */
CsExperiment *cs_xml_open (const char *path, CsProgress *progress, GError **error);

G_END_DECLS

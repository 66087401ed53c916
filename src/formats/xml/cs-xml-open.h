#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* An HPCToolkit database of version 2.0 to 2.2. */
extern const CsFormat cs_xml_format;

G_END_DECLS

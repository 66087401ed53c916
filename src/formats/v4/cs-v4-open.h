#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* An HPCToolkit database of version 4. */
extern const CsFormat cs_v4_format;

G_END_DECLS

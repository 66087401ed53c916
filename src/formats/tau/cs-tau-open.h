#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* A folder of TAU's profile.* files, or of MULTI__ folders with such files. */
extern const CsFormat cs_tau_format;

G_END_DECLS

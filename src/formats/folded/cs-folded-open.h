#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* Folded stacks: lines such as "main;solve 12". */
extern const CsFormat cs_folded_format;

G_END_DECLS

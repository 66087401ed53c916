#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

#define CS_PLACEHOLDER_CODE_SIZE 9

/* A node of hpcrun's that stands for no code. */
typedef struct
{
  CsKind kind;      /* the root, an entry or a function */
  const char *name; /* an entry too is a function where it is not right below the root */
  CsEntry entry;
} CsPlaceholder;

/* In version 4, the address is eight characters. One that is unknown is named by those, in @code.
 */
CsPlaceholder cs_placeholder_from_code (guint64 address, char code[CS_PLACEHOLDER_CODE_SIZE]);

/* Earlier versions have a few addresses in no module, and otherwise functions of hpcrun's own
 * libraries. */
CsPlaceholder cs_placeholder_from_old_address (guint64 address, gboolean is_at_root);
gboolean cs_placeholder_from_function (const CsDraftStep *function, CsPlaceholder *placeholder);

/* Whether it is the library that calls main() and the function of each thread. */
gboolean cs_is_monitor_module (const char *path);

G_END_DECLS

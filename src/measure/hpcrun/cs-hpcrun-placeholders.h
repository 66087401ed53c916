#pragma once

#include "measure/database/cs-draft.h"

G_BEGIN_DECLS

#define CS_PLACEHOLDER_CODE_SIZE 9

/* A node of hpcrun's that stands for no code. */
typedef struct
{
  CsKind kind;      /* the root, an entry or a function */
  const char *name; /* an entry that is not right below the root is a function too */
  CsEntry entry;
} CsPlaceholder;

/* In version 4, the address is eight characters. An unknown placeholder is named by those, which
 * are stored in @code. */
CsPlaceholder cs_placeholder_from_code (guint64 address, char code[CS_PLACEHOLDER_CODE_SIZE]);

/* Earlier versions use a few addresses outside any module, and otherwise functions in hpcrun's own
 * libraries. */
CsPlaceholder cs_placeholder_from_old_address (guint64 address, gboolean is_at_root);
gboolean cs_placeholder_from_function (const CsDraftStep *function, CsPlaceholder *placeholder);

/* Whether @path is the library that calls main() and each thread's function. */
gboolean cs_is_monitor_module (const char *path);

G_END_DECLS

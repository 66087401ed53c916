#pragma once

#include "measure/symbols/cs-binary.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

G_BEGIN_DECLS

/* Skips the test for want of @what, or fails it where all toolchains are required. */
void skip_without (const char *what);

/* The output of a shell command that is run in @folder. NULL, and the test is skipped, if its first
 * word is not installed. */
char *run_tool (const char *folder, const char *command);

typedef void (*ChainFunc) (const CsDraftStep *steps, guint n_steps, gpointer data);

/* Asks for the chain of every @stride-th byte of code in the file. */
void visit_chains (const char *path, guint stride, ChainFunc func, gpointer data);

G_END_DECLS

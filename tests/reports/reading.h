#pragma once

#include "model/cs-error.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test-view.h"
#include "support/cs-test.h"

G_BEGIN_DECLS

/* These give the path of a new file, or the experiment or tree that it holds. */
char *write_report (const char *text);
CsExperiment *open_report (const char *text);
char *print_report (const char *text, const char *columns);

void assert_refused (const char *text, CsError code, const char *message);

/* @text with every @old replaced, of which there must be one. */
char *replace (const char *text, const char *old, const char *replacement);

/* PAPI's output is easier to read with ' for ". */
char *to_json (const char *text);

G_END_DECLS

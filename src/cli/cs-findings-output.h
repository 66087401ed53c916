#pragma once

#include "analysis/findings/cs-findings.h"
#include "cli/cs-invocation.h"

G_BEGIN_DECLS

/* Prints the findings as text or as a table, whichever the invocation asks for. */
gboolean cs_print_findings (CsInvocation *invocation, const CsFindings *findings, GError **error);

G_END_DECLS

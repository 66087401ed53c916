#pragma once

#include "analysis/findings/cs-findings.h"

G_BEGIN_DECLS

/* All of this is plain text for people. */

/* The program's name, or the profile's. */
const char *cs_findings_get_title (const CsFindings *self);

/* The lines in which the profile describes its run; often none. */
GStrv cs_findings_dup_description (const CsFindings *self);

/* "CPU time: 61.8 s · 16 ranks · 64 threads". */
char *cs_findings_dup_summary (const CsFindings *self);

/* Why there are no findings, when there is no metric to examine. */
const char *cs_findings_explain_nothing (const CsFindings *self);

gboolean cs_findings_has_topic (const CsFindings *self, CsTopic topic);
const char *cs_topic_get_title (CsTopic topic);

/* What the topic's figures mean, or why it has none. */
char *cs_findings_dup_remark (const CsFindings *self, CsTopic topic);

char *cs_finding_dup_title (const CsFinding *finding);
char *cs_finding_dup_value (const CsFinding *finding);

/* Possibly empty. */
char *cs_findings_dup_detail (const CsFindings *self, const CsFinding *finding);

G_END_DECLS

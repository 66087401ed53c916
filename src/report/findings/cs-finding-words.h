#pragma once

#include "analysis/findings/cs-findings.h"

G_BEGIN_DECLS

/* The overview's findings as plain text for people. */

/* Supplies custom titles for metrics. It is optional wherever a function takes one. */
typedef struct
{
  char *(*dup_title) (gconstpointer owner, const CsMetric *metric);
  gconstpointer owner;
} CsTitler;

char *cs_titler_dup_title (const CsTitler *self, const CsMetric *metric);

/* The program's name, or the profile's. */
const char *cs_findings_get_title (const CsFindings *self);

/* The lines in which the profile describes its run; often none. */
GStrv cs_findings_dup_description (const CsFindings *self);

/* "CPU time: 61.8 s · 16 ranks · 64 threads". */
char *cs_findings_dup_summary (const CsFindings *self, const CsTitler *titler);

/* Why there are no findings, when there is no metric to examine. */
const char *cs_findings_explain_nothing (const CsFindings *self);

/* The heading of the breakdown by activity, or NULL if the breakdown has no information. */
const char *cs_findings_get_breakdown_title (const CsFindings *self);
char *cs_findings_dup_activity_value (const CsFindings *self, CsActivity activity);
double cs_findings_get_activity_share (const CsFindings *self, CsActivity activity);

/* Whether the topic has something to show. Kernels are a table; see cs-kernel-words.h. */
gboolean cs_findings_has_topic (const CsFindings *self, CsTopic topic);
const char *cs_topic_get_title (CsTopic topic);

/* A remark on what the figures of @topic mean. */
char *cs_findings_dup_remark (const CsFindings *self, CsTopic topic, const CsTitler *titler);

/* A note for each topic that could not be examined, and for work that is well balanced. */
GStrv cs_findings_dup_notes (const CsFindings *self);

char *
cs_findings_dup_title (const CsFindings *self, const CsFinding *finding, const CsTitler *titler);
char *cs_finding_dup_value (const CsFinding *finding);

/* "solver.c:74", or failing that the file or the module. */
char *cs_scope_dup_place (const CsScope *scope);

/* A finding's detail, which may be empty. */
char *cs_findings_dup_detail (const CsFindings *self, const CsFinding *finding);

/* Whether that detail is a sentence, and not just a location. */
gboolean cs_finding_has_long_detail (const CsFinding *finding);

G_END_DECLS

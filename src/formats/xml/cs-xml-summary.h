#pragma once

#include "formats/xml/cs-xml-document.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The values in an experiment.xml. Each of its metrics is one input, and a raw one is two. */
#define CS_TYPE_XML_SUMMARY (cs_xml_summary_get_type ())
G_DECLARE_FINAL_TYPE (CsXmlSummary, cs_xml_summary, CS, XML_SUMMARY, GObject)

CsXmlSummary *cs_xml_summary_new (CsXmlDocument *document);

void cs_xml_summary_add_inputs (const CsXmlSummary *self, CsExperiment *experiment);

/* @cost matters for raw metrics only. */
CsInput
cs_xml_summary_find_input (const CsXmlSummary *self, const CsXmlMetric *metric, CsCost cost);

/* The metric with the other cost of the same quantity, or NULL. */
const CsXmlMetric *cs_xml_summary_find_partner (const CsXmlSummary *self,
                                                const CsXmlMetric *metric);

/* How many threads ran, if that follows from the statistics; otherwise 0. */
guint cs_xml_summary_count_threads (const CsXmlSummary *self);

G_END_DECLS

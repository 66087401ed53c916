#pragma once

#include "formats/xml/cs-xml-document.h"
#include "formats/xml/cs-xml-thread-files.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The per-thread values of one experiment group. */
#define CS_TYPE_XML_THREADS (cs_xml_threads_get_type ())
G_DECLARE_FINAL_TYPE (CsXmlThreads, cs_xml_threads, CS, XML_THREADS, GObject)

/* NULL if the group's columns match none of the experiment's metrics. */
CsXmlThreads *cs_xml_threads_new (const CsExperiment *experiment,
                                  const CsXmlDocument *document,
                                  const CsXmlGroup *group);

G_END_DECLS

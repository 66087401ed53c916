#pragma once

#include "formats/xml/cs-xml-tree.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Lets @experiment open its *.hpctrace files, or experiment.mt, on demand. */
void cs_xml_offer_trace (CsExperiment *experiment, const CsXmlTree *data);

G_END_DECLS

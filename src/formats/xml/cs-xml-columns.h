#pragma once

#include "formats/xml/cs-xml-summary.h"

G_BEGIN_DECLS

/* Gives @experiment, which has the summary's inputs, the columns that the header describes. */
void cs_xml_add_columns (CsExperiment *experiment,
                         const CsXmlHeader *header,
                         const CsXmlSummary *summary);

G_END_DECLS

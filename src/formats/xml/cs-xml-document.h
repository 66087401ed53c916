#pragma once

#include "formats/xml/cs-xml-data-centric.h"
#include "formats/xml/cs-xml-tree.h"
#include "model/cs-progress.h"

G_BEGIN_DECLS

/* All that we keep of an experiment.xml. */
typedef struct
{
  char *version;
  char *title;
  CsXmlHeader *header;
  CsXmlTree *data;
  CsXmlSplit *split;          /* NULL without a data-centric tree */
  gboolean has_more_profiles; /* only the first is read */
} CsXmlDocument;

CsXmlDocument *cs_xml_document_read (const char *path, CsProgress *progress, GError **error);
CsXmlDocument *cs_xml_document_ref (CsXmlDocument *self);
void cs_xml_document_unref (CsXmlDocument *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsXmlDocument, cs_xml_document_unref)

G_END_DECLS

#pragma once

#include "formats/xml/cs-xml-element.h"

G_BEGIN_DECLS

/* libxml2's SAX2 parser, fed piece by piece. It refuses entities. */
typedef struct _CsXmlParser CsXmlParser;

/* The parser's callbacks. Their errors are in CS_ERROR. The parser adds the file's name, and for
 * damage the line number. */
typedef struct
{
  gboolean (*begin) (gpointer user_data, const CsXmlElement *element, GError **error);
  void (*end) (gpointer user_data, const char *name);
  GString *text; /* optional: it gets all character data */
} CsXmlHandler;

/* @handler and @path must outlive it. */
CsXmlParser *cs_xml_parser_new (const CsXmlHandler *handler, gpointer user_data, const char *path);
void cs_xml_parser_free (CsXmlParser *self);

/* A @length of 0 ends the document. */
gboolean cs_xml_parser_feed (CsXmlParser *self, const char *chunk, gsize length, GError **error);

/* Whether parsing has failed at a byte that is not UTF-8. */
gboolean cs_xml_parser_has_met_stray_byte (const CsXmlParser *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsXmlParser, cs_xml_parser_free)

G_END_DECLS

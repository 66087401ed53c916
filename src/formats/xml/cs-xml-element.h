#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A start tag, as libxml2's SAX2 parser hands it over. */
typedef struct
{
  const char *name;
  int n_attributes;
  const char *const *attributes; /* five pointers each: name, prefix, URI, value, end of value */
} CsXmlElement;

/* NULL if the attribute is absent. */
char *cs_xml_element_dup (const CsXmlElement *self, const char *attribute);

gboolean cs_xml_element_has (const CsXmlElement *self, const char *attribute, const char *value);

/* A whole number that fits 32 bits; negative if the attribute is absent or anything else. */
gint64 cs_xml_element_get_id (const CsXmlElement *self, const char *attribute);

/* The attribute "l", or the start of a range there; 0 if unknown. */
guint32 cs_xml_element_get_line (const CsXmlElement *self);

gboolean
cs_xml_element_get_number (const CsXmlElement *self, const char *attribute, double *number);

G_END_DECLS

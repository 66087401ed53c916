#include "formats/xml/cs-xml-element.h"

#include <string.h>

/* The text is not terminated, but what follows it is a quote or NUL. */
typedef struct
{
  const char *start;
  const char *end;
} Value;

static inline Value
find (const CsXmlElement *self, const char *name)
{
  for (gsize i = 0; i < (gsize) self->n_attributes; i++)
    {
      const char *const *attribute = self->attributes + 5 * i;

      if (attribute[0][0] == name[0]
          && (name[1] == '\0' ? attribute[0][1] == '\0' : g_str_equal (attribute[0], name)))
        return (Value){ attribute[3], attribute[4] };
    }
  return (Value){ NULL, NULL };
}

/* Takes up to 15 digits, which a double holds exactly, from the start of @value. */
static inline gint64
take_digits (Value *value)
{
  const char *first = value->start;
  gint64 number = 0;

  while (value->start != value->end && value->start - first < 15 && g_ascii_isdigit (*value->start))
    number = number * 10 + (*value->start++ - '0');
  return value->start != first ? number : -1;
}

char *
cs_xml_element_dup (const CsXmlElement *self, const char *attribute)
{
  const Value value = find (self, attribute);

  return g_strndup (value.start, value.end - value.start);
}

gboolean
cs_xml_element_has (const CsXmlElement *self, const char *attribute, const char *value)
{
  g_autofree char *text = cs_xml_element_dup (self, attribute);

  return g_strcmp0 (text, value) == 0;
}

gint64
cs_xml_element_get_id (const CsXmlElement *self, const char *attribute)
{
  Value value = find (self, attribute);
  const gint64 id = take_digits (&value);

  return value.start == value.end && id <= G_MAXUINT32 ? id : -1;
}

guint32
cs_xml_element_get_line (const CsXmlElement *self)
{
  Value value = find (self, "l");
  const gint64 line = take_digits (&value);

  return line >= 0 && line <= G_MAXUINT32 ? line : 0;
}

gboolean
cs_xml_element_get_number (const CsXmlElement *self, const char *attribute, double *number)
{
  const Value value = find (self, attribute);
  Value rest = value;
  char *end;

  if (value.start == value.end)
    return FALSE;

  /* Counts are the usual case, and strtod() would take a tenth of the time to open a file. */
  *number = (double) take_digits (&rest);
  if (rest.start == rest.end)
    return TRUE;

  *number = g_ascii_strtod (value.start, &end);
  return end == value.end;
}

#include "formats/xml/cs-xml-document.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/cs-file.h"
#include "formats/xml/cs-xml-parser.h"
#include "model/cs-error.h"

#define CHUNK_SIZE 65536

typedef enum
{
  BEFORE_ROOT,
  IN_HEADER,
  IN_DATA,
  AFTER_DATA,
} Stage;

typedef struct
{
  CsXmlDocument *document;
  Stage stage;
} Parser;

static gboolean
read_root (CsXmlDocument *document, const CsXmlElement *element, GError **error)
{
  double version = 2;

  if (g_str_equal (element->name, "HPCVIEWER") || g_str_equal (element->name, "CSPROFILE"))
    return cs_fail (error, CS_ERROR_UNSUPPORTED,
                    _ ("this is HPCToolkit’s format from before 2010; measure the program again "
                       "with a current HPCToolkit"));
  if (g_str_equal (element->name, "HPCToolkitStructure"))
    return cs_fail (error, CS_ERROR_FORMAT,
                    _ ("this is hpcstruct’s description of a program, not a profile; pass it to "
                       "hpcprof with the measurements"));
  if (!g_str_equal (element->name, "HPCToolkitExperiment"))
    return cs_fail (error, CS_ERROR_FORMAT,
                    _ ("not a profile: this XML file is not an HPCToolkit experiment"));

  document->version = cs_xml_element_dup (element, "version");
  cs_xml_element_get_number (element, "version", &version);
  if (version >= 3)
    return cs_fail (error, CS_ERROR_UNSUPPORTED,
                    _ ("this is the transitional XML format %s, which holds no values; run a "
                       "current hpcprof on the measurements to regenerate the database"),
                    document->version);
  return TRUE;
}

static gboolean
is_profile (const CsXmlElement *element)
{
  return g_str_equal (element->name, "SecCallPathProfile")
         || g_str_equal (element->name, "SecFlatProfile");
}

static gboolean
read_outside_data (Parser *parser, const CsXmlElement *element, GError **error)
{
  CsXmlDocument *document = parser->document;
  const gboolean is_flat_data = g_str_equal (element->name, "SecFlatProfileData");

  if (parser->stage == BEFORE_ROOT)
    {
      parser->stage = IN_HEADER;
      return read_root (document, element, error);
    }

  if (parser->stage == AFTER_DATA)
    document->has_more_profiles |= is_profile (element);
  else if (is_profile (element) && document->title == NULL)
    document->title = cs_xml_element_dup (element, "n");
  else if (is_flat_data || g_str_equal (element->name, "SecCallPathProfileData"))
    {
      document->data = cs_xml_tree_new (document->header, is_flat_data);
      parser->stage = IN_DATA;
    }
  else
    return cs_xml_header_add (document->header, element, error);
  return TRUE;
}

static gboolean
begin_element_cb (gpointer user_data, const CsXmlElement *element, GError **error)
{
  Parser *parser = user_data;

  return parser->stage == IN_DATA
           ? cs_xml_tree_begin_element (parser->document->data, element, error)
           : read_outside_data (parser, element, error);
}

static void
end_element_cb (gpointer user_data, const char *name)
{
  Parser *parser = user_data;

  if (parser->stage == IN_DATA && !cs_xml_tree_end_element (parser->document->data))
    parser->stage = AFTER_DATA;
}

/* Zero bytes are damage, and are left for libxml2 to find. */
static gboolean
feed_mended (CsXmlParser *xml, const char *chunk, gsize length, GError **error)
{
  g_autofree char *mended = NULL;

  if (memchr (chunk, 0, length) != NULL)
    return cs_xml_parser_feed (xml, chunk, length, error);

  mended = g_utf8_make_valid (chunk, (gssize) length);
  return cs_xml_parser_feed (xml, mended, strlen (mended), error);
}

/* A character that is cut in two would be mended. */
static gsize
shorten_chunk (const char *chunk, gsize length)
{
  const char *end = length == CHUNK_SIZE ? g_utf8_find_prev_char (chunk, chunk + length) : NULL;

  return end != NULL && end > chunk ? (gsize) (end - chunk) : length;
}

typedef gboolean (*ChunkParser) (CsXmlParser *xml, const char *chunk, gsize length, GError **error);

static CsXmlDocument *
parse (const CsFile *file,
       ChunkParser feed,
       gboolean *has_stray_byte,
       CsProgress *progress,
       GError **error)
{
  static const CsXmlHandler handler = { begin_element_cb, end_element_cb };
  const guint64 size = cs_file_get_size (file);
  g_autoptr (CsXmlDocument) document = g_atomic_rc_box_new0 (CsXmlDocument);
  Parser parser = { .document = document };
  g_autoptr (CsXmlParser) xml = cs_xml_parser_new (&handler, &parser, cs_file_get_path (file));
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);

  document->header = cs_xml_header_new ();

  for (guint64 offset = 0, length = 1; length > 0; offset += length)
    {
      length = MIN (CHUNK_SIZE, size - offset);
      if (!cs_progress_update (progress, offset, size, error)
          || !cs_file_read (file, offset, chunk, length, error))
        return NULL;

      length = shorten_chunk (chunk, length);
      if (!feed (xml, chunk, length, error))
        {
          *has_stray_byte = cs_xml_parser_has_met_stray_byte (xml);
          return NULL;
        }
    }

  if (parser.stage != AFTER_DATA)
    {
      cs_fail_in_file (error, CS_ERROR_DAMAGED, cs_file_get_path (file),
                       _ ("the file holds no profile"));
      return NULL;
    }

  document->split = cs_xml_split_data_centric (document->header, document->data->tree);
  return cs_file_check_unchanged (file, error) ? g_steal_pointer (&document) : NULL;
}

CsXmlDocument *
cs_xml_document_read (const char *path, CsProgress *progress, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (GError) cause = NULL;
  gboolean has_stray_byte = FALSE;
  CsXmlDocument *self;

  if (file == NULL)
    return NULL;

  cs_progress_begin (progress, _ ("Reading the call tree"));
  self = parse (file, cs_xml_parser_feed, &has_stray_byte, progress, &cause);

  /* hpcprof copies paths byte for byte, and libxml2 stops at one that is not UTF-8. */
  if (has_stray_byte)
    return parse (file, feed_mended, &has_stray_byte, progress, error);
  if (self == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return self;
}

CsXmlDocument *
cs_xml_document_ref (CsXmlDocument *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_document (gpointer data)
{
  CsXmlDocument *self = data;

  g_free (self->version);
  g_free (self->title);
  g_clear_pointer (&self->data, cs_xml_tree_free);
  g_clear_pointer (&self->split, g_atomic_rc_box_release);
  g_clear_pointer (&self->header, cs_xml_header_free);
}

void
cs_xml_document_unref (CsXmlDocument *self)
{
  g_atomic_rc_box_release_full (self, clear_document);
}

#include "formats/xml/cs-xml-document.h"

#include <glib/gi18n.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "formats/cs-file.h"
#include "model/cs-error.h"

#define CHUNK_SIZE 65536

/* libxml2 keeps declared entities in a document that it leaves to the caller to free. */
static void
free_context (xmlParserCtxt *context)
{
  xmlFreeDoc (context->myDoc);
  xmlFreeParserCtxt (context);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, free_context)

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
  xmlParserCtxt *context;
  Stage stage;
  gboolean is_undecodable;
  GError *error;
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
                    _ ("not a profile: this XML file is no HPCToolkit experiment"));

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

static void
stop (Parser *parser)
{
  if (parser->error->code == CS_ERROR_DAMAGED)
    g_prefix_error (&parser->error, _ ("the file is damaged at line %d: "),
                    xmlSAX2GetLineNumber (parser->context));
  xmlStopParser (parser->context);
}

static void
begin_element_cb (void *user_data,
                  const xmlChar *name,
                  const xmlChar *prefix,
                  const xmlChar *uri,
                  int n_namespaces,
                  const xmlChar **namespaces,
                  int n_attributes,
                  int n_defaulted,
                  const xmlChar **attributes)
{
  Parser *parser = user_data;
  const CsXmlElement element = { (const char *) name, n_attributes,
                                 (const char *const *) attributes };

  if (parser->stage == IN_DATA
        ? !cs_xml_tree_begin_element (parser->document->data, &element, &parser->error)
        : !read_outside_data (parser, &element, &parser->error))
    stop (parser);
}

static void
end_element_cb (void *user_data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Parser *parser = user_data;

  if (parser->stage == IN_DATA && !cs_xml_tree_end_element (parser->document->data))
    parser->stage = AFTER_DATA;
}

/* Entities could name other files or unfold without end, and HPCToolkit declares none. */
static void
declare_entity_cb (void *user_data,
                   const xmlChar *name,
                   int type,
                   const xmlChar *public_id,
                   const xmlChar *system_id,
                   xmlChar *content) /* NOLINT(readability-non-const-parameter) */
{
  Parser *parser = user_data;

  cs_fail (&parser->error, CS_ERROR_UNSUPPORTED,
           _ ("the file declares XML entities, which Callscope does not expand"));
  stop (parser);
}

/* Bytes that cannot be decoded are reported past the context, by default on standard error. */
static void
note_decoding_error_cb (void *user_data, const char *format, ...)
{
  ((Parser *) user_data)->is_undecodable = TRUE;
}

/* The handler belongs to the thread, which GtkSourceView may use next. */
static gboolean
parse_chunk (Parser *parser, const char *chunk, gsize length)
{
  int code;

  xmlSetGenericErrorFunc (parser, note_decoding_error_cb);
  code = xmlParseChunk (parser->context, chunk, (int) length, length == 0);
  xmlSetGenericErrorFunc (NULL, NULL);
  return code == XML_ERR_OK && parser->error == NULL;
}

/* Zero bytes are damage, and are left for libxml2 to find. */
static gboolean
parse_mended_chunk (Parser *parser, const char *chunk, gsize length)
{
  g_autofree char *mended = NULL;

  if (memchr (chunk, 0, length) != NULL)
    return parse_chunk (parser, chunk, length);

  mended = g_utf8_make_valid (chunk, (gssize) length);
  return parse_chunk (parser, mended, strlen (mended));
}

/* A character that is cut in two would be mended. */
static gsize
shorten_chunk (const char *chunk, gsize length)
{
  const char *end = length == CHUNK_SIZE ? g_utf8_find_prev_char (chunk, chunk + length) : NULL;

  return end != NULL && end > chunk ? (gsize) (end - chunk) : length;
}

/* Which of the two codes libxml2 gives depends on its version. */
static gboolean
has_stopped_at_stray_byte (const Parser *parser)
{
  const xmlError *problem = xmlCtxtGetLastError (parser->context);

  return problem != NULL && !parser->is_undecodable
         && (problem->code == XML_ERR_INVALID_CHAR || problem->code == XML_ERR_INVALID_ENCODING);
}

static gboolean
report (Parser *parser, const char *path, gboolean is_at_end, GError **error)
{
  const xmlError *problem = xmlCtxtGetLastError (parser->context);
  g_autoptr (GError) cause = g_steal_pointer (&parser->error);
  g_autofree char *message = NULL;

  if (cause != NULL)
    return cs_fail_in_file (error, cause->code, path, "%s", cause->message);
  if (parser->is_undecodable)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file is damaged: some bytes are no text in its encoding"));
  if (is_at_end || problem == NULL || problem->message == NULL)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file is cut short, or still being written"));

  message = g_utf8_make_valid (problem->message, (gssize) strcspn (problem->message, "\n"));
  return cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is damaged at line %d: %s"),
                          problem->line, message);
}

typedef gboolean (*ChunkParser) (Parser *parser, const char *chunk, gsize length);

static CsXmlDocument *
parse (const CsFile *file,
       ChunkParser feed,
       gboolean *has_stray_byte,
       CsProgress *progress,
       GError **error)
{
  xmlSAXHandler handler = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = begin_element_cb,
    .endElementNs = end_element_cb,
    .entityDecl = declare_entity_cb,
  };
  const guint64 size = cs_file_get_size (file);
  g_autoptr (CsXmlDocument) document = g_atomic_rc_box_new0 (CsXmlDocument);
  Parser parser = { .document = document };
  g_autoptr (xmlParserCtxt) context = xmlCreatePushParserCtxt (&handler, &parser, NULL, 0, NULL);
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);

  document->header = cs_xml_header_new ();

  /* Without HUGE, trees could be only 256 deep; without NOENT, "&" would arrive as "&#38;". */
  parser.context = context;
  xmlCtxtUseOptions (context, XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_NOERROR
                                | XML_PARSE_NOWARNING);

  for (guint64 offset = 0, length = 1; length > 0; offset += length)
    {
      length = MIN (CHUNK_SIZE, size - offset);
      if (!cs_progress_update (progress, offset, size, error)
          || !cs_file_read (file, offset, chunk, length, error))
        return NULL;

      length = shorten_chunk (chunk, length);
      if (!feed (&parser, chunk, length))
        {
          *has_stray_byte = has_stopped_at_stray_byte (&parser);
          report (&parser, cs_file_get_path (file), length == 0, error);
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
  static gsize is_initialized;
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (GError) cause = NULL;
  gboolean has_stray_byte = FALSE;
  CsXmlDocument *self;

  /* Before libxml2 2.11, its own initialisation is not safe from several threads. */
  if (g_once_init_enter (&is_initialized))
    {
      xmlInitParser ();
      g_once_init_leave (&is_initialized, 1);
    }

  if (file == NULL)
    return NULL;

  cs_progress_begin (progress, _ ("Reading the call tree"));
  self = parse (file, parse_chunk, &has_stray_byte, progress, &cause);

  /* hpcprof copies paths byte for byte, and libxml2 stops at one that is not UTF-8. */
  if (has_stray_byte)
    return parse (file, parse_mended_chunk, &has_stray_byte, progress, error);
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

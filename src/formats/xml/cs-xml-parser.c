#include "formats/xml/cs-xml-parser.h"

#include <glib/gi18n.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "model/cs-error.h"

struct _CsXmlParser
{
  const CsXmlHandler *handler;
  gpointer user_data;
  const char *path;
  xmlParserCtxt *context;
  gboolean is_undecodable;
  GError *error;
};

static void
stop (CsXmlParser *self)
{
  if (self->error->code == CS_ERROR_DAMAGED)
    g_prefix_error (&self->error, _ ("the file is damaged at line %d: "),
                    xmlSAX2GetLineNumber (self->context));
  xmlStopParser (self->context);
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
  CsXmlParser *self = user_data;
  const CsXmlElement element = { (const char *) name, n_attributes,
                                 (const char *const *) attributes };

  if (!self->handler->begin (self->user_data, &element, &self->error))
    stop (self);
}

static void
end_element_cb (void *user_data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  const CsXmlParser *self = user_data;

  self->handler->end (self->user_data, (const char *) name);
}

static void
text_cb (void *user_data, const xmlChar *text, int length)
{
  g_string_append_len (((CsXmlParser *) user_data)->handler->text, (const char *) text, length);
}

/* Entities could name other files or unfold without end, and no profiler declares any. */
static void
declare_entity_cb (void *user_data,
                   const xmlChar *name,
                   int type,
                   const xmlChar *public_id,
                   const xmlChar *system_id,
                   xmlChar *content) /* NOLINT(readability-non-const-parameter) */
{
  CsXmlParser *self = user_data;

  cs_fail (&self->error, CS_ERROR_UNSUPPORTED,
           _ ("the file declares XML entities, which Callscope does not expand"));
  stop (self);
}

/* Bytes that cannot be decoded are reported past the context, by default on standard error. */
static void
note_decoding_error_cb (void *user_data, const char *format, ...)
{
  ((CsXmlParser *) user_data)->is_undecodable = TRUE;
}

CsXmlParser *
cs_xml_parser_new (const CsXmlHandler *handler, gpointer user_data, const char *path)
{
  static gsize is_initialized;
  xmlSAXHandler sax = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = begin_element_cb,
    .endElementNs = end_element_cb,
    .characters = handler->text != NULL ? text_cb : NULL,
    .entityDecl = declare_entity_cb,
  };
  CsXmlParser *self = g_new (CsXmlParser, 1);

  /* Before libxml2 2.11, its own initialisation is not safe from several threads. */
  if (g_once_init_enter (&is_initialized))
    {
      xmlInitParser ();
      g_once_init_leave (&is_initialized, 1);
    }

  *self =
    (CsXmlParser){ handler, user_data, path, xmlCreatePushParserCtxt (&sax, self, NULL, 0, NULL) };

  /* Without HUGE, trees could be only 256 deep; without NOENT, "&" would arrive as "&#38;". */
  xmlCtxtUseOptions (self->context, XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_NONET
                                      | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  return self;
}

/* libxml2 keeps declared entities in a document that it leaves to the caller to free. */
void
cs_xml_parser_free (CsXmlParser *self)
{
  xmlFreeDoc (self->context->myDoc);
  xmlFreeParserCtxt (self->context);
  g_free (self);
}

static gboolean
report (CsXmlParser *self, gboolean is_at_end, GError **error)
{
  const xmlError *problem = xmlCtxtGetLastError (self->context);
  const char *path = self->path;
  g_autoptr (GError) cause = g_steal_pointer (&self->error);
  g_autofree char *message = NULL;

  if (cause != NULL)
    return cs_fail_in_file (error, cause->code, path, "%s", cause->message);
  if (self->is_undecodable)
    return cs_fail_in_file (
      error, CS_ERROR_DAMAGED, path,
      _ ("the file is damaged: some bytes are not valid in its text encoding"));
  if (is_at_end || problem == NULL || problem->message == NULL)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file is cut short, or still being written"));

  message = g_utf8_make_valid (problem->message, (gssize) strcspn (problem->message, "\n"));
  return cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is damaged at line %d: %s"),
                          problem->line, message);
}

/* The handler belongs to the thread, which GtkSourceView may use next. */
gboolean
cs_xml_parser_feed (CsXmlParser *self, const char *chunk, gsize length, GError **error)
{
  int code;

  xmlSetGenericErrorFunc (self, note_decoding_error_cb);
  code = xmlParseChunk (self->context, chunk, (int) length, length == 0);
  xmlSetGenericErrorFunc (NULL, NULL);
  return (code == XML_ERR_OK && self->error == NULL) || report (self, length == 0, error);
}

/* Which of the two codes libxml2 gives depends on its version. */
gboolean
cs_xml_parser_has_met_stray_byte (const CsXmlParser *self)
{
  const xmlError *problem = xmlCtxtGetLastError (self->context);

  return problem != NULL && !self->is_undecodable
         && (problem->code == XML_ERR_INVALID_CHAR || problem->code == XML_ERR_INVALID_ENCODING);
}

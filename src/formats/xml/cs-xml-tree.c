#include "formats/xml/cs-xml-tree.h"

#include <glib/gi18n.h>

#include "formats/xml/cs-xml-loops.h"
#include "model/cs-column.h"
#include "model/cs-error.h"

typedef enum
{
  ROLE_ROW,
  ROLE_CALL_SITE,
  ROLE_INLINED_SITE,
  ROLE_OTHER,
} Role;

/* What an element hands down to those inside it. */
typedef struct
{
  Role role;
  CsRow row; /* its own, or else the nearest one around it */
  CsStringId module;
  CsStringId file;
  guint32 site_line;
} Open;

#define N_RECENT_FRAMES 65536
#define N_RECENT_METRICS 256

/* A frame's attributes, and what they stand for. */
typedef struct
{
  guint32 attributes[4];
  CsProcedureId procedure; /* 0 in an empty slot */
  CsKind kind;
  CsStringId module;
  CsStringId file;
} Frame;

/* Elements repeat one another, and looking each one up anew takes a fifth of the time to open. */
struct _CsXmlRecent
{
  Frame frames[N_RECENT_FRAMES];
  CsXmlMetric *metrics[N_RECENT_METRICS];
};

static inline void
push (CsXmlTree *self, const Open *open)
{
  if (self->depth == self->open->len)
    g_array_set_size (self->open, self->depth + 1);
  g_array_index (self->open, Open, self->depth++) = *open;
}

CsXmlTree *
cs_xml_tree_new (CsXmlHeader *header, gboolean is_flat)
{
  CsXmlTree *self = g_new (CsXmlTree, 1);

  *self = (CsXmlTree){
    .header = header,
    .tree = cs_tree_new (header->symbols, CS_XML_ROOT_ID, 0),
    .is_flat = is_flat,
    .n_nodes = 1,
    .max_id = CS_XML_ROOT_ID,
    .trace_ids = g_array_new (FALSE, FALSE, sizeof (CsXmlTraceId)),
    .open = g_array_new (FALSE, FALSE, sizeof (Open)),
    .recent = g_new0 (struct _CsXmlRecent, 1),
  };
  push (self, &(Open){ ROLE_ROW, CS_ROOT_ROW });
  return self;
}

void
cs_xml_tree_free (CsXmlTree *self)
{
  cs_tree_unref (self->tree);
  g_array_unref (self->trace_ids);
  g_array_unref (self->open);
  g_free (self->recent);
  g_clear_pointer (&self->is_miscounted, g_atomic_rc_box_release);
  g_free (self);
}

static CsXmlMetric *
find_metric (CsXmlTree *self, gint64 id)
{
  CsXmlMetric **recent = &self->recent->metrics[(guint64) id % N_RECENT_METRICS];

  if (*recent == NULL || (*recent)->id != id)
    *recent = cs_xml_header_find_metric (self->header, id);
  return *recent;
}

static gboolean
add_value (CsXmlTree *self, const CsXmlElement *element, const Open *around, GError **error)
{
  CsXmlMetric *metric = find_metric (self, cs_xml_element_get_id (element, "n"));
  double value;

  if (metric == NULL)
    return cs_fail (error, CS_ERROR_DAMAGED,
                    _ ("a value belongs to a metric that the file does not list"));
  if (!cs_xml_element_get_number (element, "v", &value))
    return cs_fail (error, CS_ERROR_DAMAGED, _ ("a value is not a number"));

  /* A call site repeats the sums of what it calls, but a raw value there is a cost of its own. */
  value = cs_value_from_stored (value);
  if (value != 0 && (around->role == ROLE_ROW || (metric->is_raw && around->role != ROLE_OTHER)))
    g_array_append_vals (metric->values, &(CsXmlValue){ around->row, value }, 1);
  return TRUE;
}

/* The ids of flat profiles repeat, so their rows are numbered anew. */
static guint32
take_id (CsXmlTree *self, const CsXmlElement *element)
{
  const gint64 stored = self->is_flat ? -1 : cs_xml_element_get_id (element, "i");
  const guint32 id = stored >= 0 ? (guint32) stored : self->max_id + 1;

  self->n_nodes++;
  self->max_id = MAX (self->max_id, id);
  return id;
}

static void
note_trace_id (CsXmlTree *self, const CsXmlElement *element, CsRow row)
{
  const gint64 id = cs_xml_element_get_id (element, "it");

  if (id >= 0)
    g_array_append_vals (self->trace_ids, &(CsXmlTraceId){ id, row }, 1);
}

static void
add_statement (CsXmlTree *self, const CsXmlElement *element, CsKind kind, Open *open)
{
  CsContext context = {
    .parent = open->row,
    .id = take_id (self, element),
    .kind = kind,
    .procedure = self->tree->procedure[open->row],
    .file = open->file,
    .line = cs_xml_element_get_line (element),
  };

  if (kind == CS_KIND_LOOP)
    cs_xml_header_find_name (self->header, CS_XML_FILES, element, "f", &context.file);
  open->row = cs_tree_append (self->tree, &context);
  open->role = ROLE_ROW;
  note_trace_id (self, element, open->row);
}

static void
add_site (CsXmlTree *self, const CsXmlElement *element, Role role, Open *open)
{
  take_id (self, element);
  open->role = role;
  open->site_line = cs_xml_element_get_line (element);
}

static void
add_call (CsXmlTree *self,
          const CsXmlElement *element,
          CsKind kind,
          CsProcedureId procedure,
          const Open *around,
          Open *open)
{
  const gboolean has_site = around->role == ROLE_CALL_SITE || around->role == ROLE_INLINED_SITE;
  const CsContext context = {
    .parent = around->row,
    .id = take_id (self, element),
    .kind = kind,
    .procedure = procedure,
    .file = has_site ? around->file : CS_EMPTY_STRING,
    .line = has_site ? around->site_line : 0,
  };

  open->row = cs_tree_append (self->tree, &context);
  open->role = ROLE_ROW;
}

static void
add_procedure (CsXmlTree *self,
               const CsXmlElement *element,
               const CsProcedure *procedure,
               const Open *around,
               Open *open)
{
  add_call (self, element, procedure->kind,
            cs_symbols_add_procedure (self->header->symbols, procedure), around, open);
}

static CsProcedure
read_procedure (CsXmlTree *self, const CsXmlElement *element, CsKind kind, Open *open)
{
  CsStringId name = CS_EMPTY_STRING;

  cs_xml_header_find_name (self->header, CS_XML_PROCEDURES, element, "n", &name);
  cs_xml_header_find_name (self->header, CS_XML_MODULES, element, "lm", &open->module);
  cs_xml_header_find_name (self->header, CS_XML_FILES, element, "f", &open->file);
  return (CsProcedure){ kind, name, open->module, open->file, cs_xml_element_get_line (element) };
}

static void
add_new_frame (CsXmlTree *self, const CsXmlElement *element, const Open *around, Open *open)
{
  const gint64 name_id = cs_xml_element_get_id (element, "n");
  CsProcedure procedure = read_procedure (self, element, CS_KIND_FUNCTION, open);

  if (self->is_flat && around->role == ROLE_CALL_SITE)
    procedure = (CsProcedure){ CS_KIND_CALL, procedure.name };
  else if (name_id >= 0
           && g_hash_table_contains (self->header->entries, GUINT_TO_POINTER (name_id)))
    procedure.kind = CS_KIND_ENTRY;
  add_procedure (self, element, &procedure, around, open);
}

static void
add_frame (CsXmlTree *self, const CsXmlElement *element, const Open *around, Open *open)
{
  const gint64 name = cs_xml_element_get_id (element, "n");
  const gint64 module = cs_xml_element_get_id (element, "lm");
  const gint64 file = cs_xml_element_get_id (element, "f");
  Frame frame = { { name, module, file, cs_xml_element_get_line (element) } };
  Frame *recent =
    &self->recent->frames[frame.attributes[0] * 2654435761U / (G_MAXUINT32 / N_RECENT_FRAMES + 1)];
  const gboolean is_self_contained = name >= 0 && module >= 0 && file >= 0 && !self->is_flat;

  if (is_self_contained && recent->procedure != 0
      && memcmp (recent->attributes, frame.attributes, sizeof frame.attributes) == 0)
    {
      open->module = recent->module;
      open->file = recent->file;
      add_call (self, element, recent->kind, recent->procedure, around, open);
      return;
    }

  add_new_frame (self, element, around, open);
  frame.procedure = self->tree->procedure[open->row];
  frame.kind = self->tree->kind[open->row];
  frame.module = open->module;
  frame.file = open->file;
  if (is_self_contained)
    *recent = frame;
}

/* Without a name, inlined code is the site of an inlined call, and what it holds is the callee. */
static void
add_inlined (CsXmlTree *self, const CsXmlElement *element, const Open *around, Open *open)
{
  CsSymbols *symbols = self->header->symbols;
  CsProcedure procedure = read_procedure (
    self, element, around->role == ROLE_INLINED_SITE ? CS_KIND_INLINED : CS_KIND_INLINED_REGION,
    open);
  const char *name = cs_symbols_get_string (symbols, procedure.name);

  if (*name == '\0')
    {
      add_site (self, element, ROLE_INLINED_SITE, open);
      return;
    }

  if (g_str_equal (name, "<inline>") || g_str_equal (name, "-"))
    {
      g_autofree char *place = g_strdup_printf (
        "inlined from %s: %u", cs_path_get_base (cs_symbols_get_string (symbols, procedure.file)),
        procedure.line);

      procedure.name = cs_symbols_add_string (symbols, place);
    }
  add_procedure (self, element, &procedure, around, open);
}

static void
add_module (CsXmlTree *self, const CsXmlElement *element, const Open *around, Open *open)
{
  static const char prefix[] = "Load module ";
  const char *name;

  cs_xml_header_find_name (self->header, CS_XML_MODULES, element, "n", &open->module);
  name = cs_symbols_get_string (self->header->symbols, open->module);
  if (g_str_has_prefix (name, prefix))
    open->module = cs_symbols_add_string (self->header->symbols, name + strlen (prefix));
  add_procedure (self, element, &(CsProcedure){ CS_KIND_MODULE, open->module, open->module },
                 around, open);
}

static void
add_file (CsXmlTree *self, const CsXmlElement *element, const Open *around, Open *open)
{
  cs_xml_header_find_name (self->header, CS_XML_FILES, element, "n", &open->file);
  add_procedure (self, element,
                 &(CsProcedure){ CS_KIND_FILE, open->file, open->module, open->file }, around,
                 open);
}

static inline gboolean
is (const CsXmlElement *element, const char *name)
{
  return element->name[0] == name[0] && element->name[1] == name[1]
         && (name[1] == '\0' || element->name[2] == '\0');
}

gboolean
cs_xml_tree_begin_element (CsXmlTree *self, const CsXmlElement *element, GError **error)
{
  const Open around = g_array_index (self->open, Open, self->depth - 1);
  Open open = around;

  open.role = ROLE_OTHER;
  if (is (element, "M"))
    {
      if (!add_value (self, element, &around, error))
        return FALSE;
    }
  else if (is (element, "S") || is (element, "L"))
    add_statement (self, element, is (element, "S") ? CS_KIND_LINE : CS_KIND_LOOP, &open);
  else if (is (element, "C"))
    add_site (self, element, ROLE_CALL_SITE, &open);
  else if (is (element, "PF") || is (element, "P"))
    add_frame (self, element, &around, &open);
  else if (is (element, "Pr") || is (element, "A"))
    add_inlined (self, element, &around, &open);
  else if (is (element, "LM"))
    add_module (self, element, &around, &open);
  else if (is (element, "F"))
    add_file (self, element, &around, &open);

  push (self, &open);
  return TRUE;
}

gboolean
cs_xml_tree_end_element (CsXmlTree *self)
{
  if (--self->depth > 0)
    return TRUE;

  cs_tree_finish (self->tree);
  self->is_miscounted = cs_xml_find_miscounted_loops (self->header, self->tree);
  return FALSE;
}

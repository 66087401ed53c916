#pragma once

#include "formats/xml/cs-xml-header.h"

G_BEGIN_DECLS

#define CS_XML_ROOT_ID 1

/* The id by which a trace's records refer to a statement. */
typedef struct
{
  guint32 id;
  CsRow row;
} CsXmlTraceId;

/* Builds a tree from the elements inside the data element, and stores their values in the header's
 * metrics. */
typedef struct
{
  CsXmlHeader *header;
  CsTree *tree;
  gboolean is_flat;
  guint32 n_nodes; /* including the root and call sites */
  guint32 max_id;
  GArray *trace_ids;     /* of CsXmlTraceId */
  guint8 *is_miscounted; /* see cs-xml-loops.h */

  GArray *open; /* the stack of open elements; the array never shrinks */
  guint depth;
  struct _CsXmlRecent *recent;
} CsXmlTree;

CsXmlTree *cs_xml_tree_new (CsXmlHeader *header, gboolean is_flat);
void cs_xml_tree_free (CsXmlTree *self);

/* An error names the cause, not the file. */
gboolean cs_xml_tree_begin_element (CsXmlTree *self, const CsXmlElement *element, GError **error);

/* Returns FALSE when the data element itself ends, and the tree is finished. */
gboolean cs_xml_tree_end_element (CsXmlTree *self);

G_END_DECLS

#pragma once

#include "formats/xml/cs-xml-header.h"

G_BEGIN_DECLS

/* hpcrun's data-centric event counts each sample twice: in its calling context, and below the
 * variable that it accessed, in a subtree of the root. So that no sum takes both, every metric is
 * split in two: one for the calling contexts, and one with this prefix for that subtree. */
#define CS_XML_DATA_CENTRIC_PREFIX "Data-centric "

/* Reference-counted, with g_atomic_rc_box_acquire() and g_atomic_rc_box_release(). */
typedef struct
{
  gboolean is_root_sound;   /* the stored totals are known to count each sample once */
  guint8 is_data_centric[]; /* indexed by row */
} CsXmlSplit;

/* Splits the metrics of @header. NULL if @tree has no such subtree. */
CsXmlSplit *cs_xml_split_data_centric (CsXmlHeader *header, const CsTree *tree);

G_END_DECLS

#pragma once

#include "formats/xml/cs-xml-header.h"

G_BEGIN_DECLS

/* A loop's self cost is that of its lines and inlined regions, without inner loops and calls. Some
 * writers store it with the inner loops, and some without the regions. Such a miscounted loop is
 * added up from its lines instead. Other loops keep the stored value, which includes pruned
 * lines. */

/* For each row, whether it is a miscounted loop; NULL if there is none. The result is
 * reference-counted, with g_atomic_rc_box_acquire() and g_atomic_rc_box_release(). */
guint8 *cs_xml_find_miscounted_loops (const CsXmlHeader *header, const CsTree *tree);

/* The next of a loop's own lines after @row, which starts as @loop; CS_NO_ROW after the last. */
CsRow cs_xml_find_next_own_line (const CsTree *tree, CsRow loop, CsRow row);

G_END_DECLS

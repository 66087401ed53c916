#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A GListModel of blank items, for a list widget whose rows are filled in by position. Only its end
 * ever changes, so GTK keeps the rows' widgets, the focus and the scroll position when all content
 * is replaced. */
#define CS_TYPE_SLOT_LIST (cs_slot_list_get_type ())
G_DECLARE_FINAL_TYPE (CsSlotList, cs_slot_list, CS, SLOT_LIST, GObject)

void cs_slot_list_set_length (CsSlotList *self, guint length);

/* The same, but items beyond the first @n_needed may follow over the next frames, so that GTK does
 * not make all their widgets at once. */
void cs_slot_list_grow (CsSlotList *self, guint length, guint n_needed);

/* The same, but items beyond @length may also stay for a few turns of the main loop, so that their
 * widgets do not all go at once. Input can reach them, but they go before the next frame. */
void cs_slot_list_approach (CsSlotList *self, guint length, guint n_needed);

gboolean cs_slot_list_is_changing (const CsSlotList *self);

G_END_DECLS

#pragma once

#include "app/state/cs-cursor.h"

G_BEGIN_DECLS

/* The places that the user has been to in a page. It watches the loader and the cursor, and what
 * changes before they next come to rest is one step. Another source starts it anew.
 *
 *   "changed"   the present place, or the way back or forward, is another
 *   "returned"  it is going to a CsSnapshot, which it gives, for others to show its page and sight
 */
#define CS_TYPE_HISTORY (cs_history_get_type ())
G_DECLARE_FINAL_TYPE (CsHistory, cs_history, CS, HISTORY, GObject)

/* How the user is moving. Moves at the same gait, other than jumps, make one step together. */
typedef enum
{
  CS_MOVE_JUMP,
  CS_MOVE_ARROWS,
  CS_MOVE_TYPING,
  CS_MOVE_CONTINUED, /* it belongs to the input before, as the second half of a double click does */
} CsMoveKind;

CsHistory *cs_history_new (CsViewLoader *loader, CsCursor *cursor);

/* Says what kind of input is about to be handled. */
void cs_history_expect (CsHistory *self, CsMoveKind move_kind);

/* The parts of a place that no state object above this one has. @visible_area, which may be
 * floating, says what the timeline shows; the first is no move. If it @is_gradual, it carries on
 * the step that the visible area before made, as in a drag or a turn of the wheel. */
void cs_history_set_page (CsHistory *self, const char *page);
void cs_history_set_visible_area (CsHistory *self, GVariant *visible_area, gboolean is_gradual);

/* @direction is -1 for back and 1 for forward. Without a step there, going does nothing. */
gboolean cs_history_can_go (const CsHistory *self, int direction);
void cs_history_go (CsHistory *self, int direction);

/* Goes to a place from elsewhere, as a new step. If its rows turn out not to be there, it comes
 * back and leaves no step. */
void cs_history_visit (CsHistory *self, const CsSnapshot *place);

/* The latest place at which the page has come to rest, or that it is going to. */
const CsSnapshot *cs_history_get_present (CsHistory *self);

G_END_DECLS

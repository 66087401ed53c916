#pragma once

#include "app/state/cs-cursor.h"

G_BEGIN_DECLS

/* A page's history for Back and Forward. It watches the loader and the cursor, and all changes
 * until both are idle again make one step. A new source clears it.
 *   "changed"   the current place, or the steps back or forward, have changed
 *   "returned"  it is going to this CsSnapshot; others should restore its page and visible area */
#define CS_TYPE_HISTORY (cs_history_get_type ())
G_DECLARE_FINAL_TYPE (CsHistory, cs_history, CS, HISTORY, GObject)

/* The kind of input that moves the user. Consecutive moves of one kind make a single step, except
 * for jumps. */
typedef enum
{
  CS_MOVE_JUMP,
  CS_MOVE_ARROWS,
  CS_MOVE_TYPING,
  CS_MOVE_CONTINUED, /* continues the previous input, as in a double click */
} CsMoveKind;

CsHistory *cs_history_new (CsViewLoader *loader, CsCursor *cursor);

/* Says what kind of input is about to be handled. */
void cs_history_expect (CsHistory *self, CsMoveKind move_kind);

/* Set the parts of a place that no other state object of the page has. @visible_area, which may be
 * floating, says what the timeline shows. The first one is not a move. If @is_gradual, it continues
 * the step of the previous visible area, as in a drag or a turn of the wheel. */
void cs_history_set_page (CsHistory *self, const char *page);
void cs_history_set_visible_area (CsHistory *self, GVariant *visible_area, gboolean is_gradual);

/* @direction is -1 for back and 1 for forward. Going does nothing if there is no such step. */
gboolean cs_history_can_go (const CsHistory *self, int direction);
void cs_history_go (CsHistory *self, int direction);

/* Goes to @place as a new step. If its rows turn out not to exist, it comes back and leaves no
 * step. */
void cs_history_visit (CsHistory *self, const CsSnapshot *place);

/* The current place: the latest at which the page was idle, or the one that it is going to. */
const CsSnapshot *cs_history_get_present (CsHistory *self);

G_END_DECLS

#pragma once

#include <adwaita.h>

#include "model/cs-warnings.h"

G_BEGIN_DECLS

/* A bar across a page with a message that the user can dismiss. */
#define CS_TYPE_NOTICE (cs_notice_get_type ())
G_DECLARE_FINAL_TYPE (CsNotice, cs_notice, CS, NOTICE, AdwBin)

/* Shows the bar, with @message as plain text below any others that are still there. */
void cs_notice_add (CsNotice *self, const char *message);

/* Clears the bar, and then shows each of @warnings once, including later ones. */
void cs_notice_follow (CsNotice *self, CsWarnings *warnings);

G_END_DECLS

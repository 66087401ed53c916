#pragma once

#include "rpc/cs-address.h"

G_BEGIN_DECLS

/* The user's ssh, running "callscope-cli serve" on another machine. */
typedef struct _CsSsh CsSsh;

/* From now on ssh asks for passwords through @program instead of the terminal, unless the user has
 * set SSH_ASKPASS. Call it before any thread starts. */
void cs_ssh_set_askpass (const char *program);

/* The variable in which that program finds the destination. */
#define CS_ASKPASS_VARIABLE "CALLSCOPE_ASKPASS"

CsSsh *cs_ssh_start (const CsAddress *address, GError **error);
void cs_ssh_free (CsSsh *self);

GOutputStream *cs_ssh_get_requests (const CsSsh *self);
GInputStream *cs_ssh_get_replies (const CsSsh *self);

/* Call this once the server has answered. From then on, reading fails with G_IO_ERROR_TIMED_OUT
 * after a silence of @seconds. */
void cs_ssh_begin_session (CsSsh *self, guint seconds);

void cs_ssh_stop (CsSsh *self);

/* Why the replies have ended, as a sentence with any remedy. @output is the text that came in place
 * of a greeting. It waits for ssh to end. */
char *cs_ssh_explain_end (CsSsh *self, const char *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSsh, cs_ssh_free)

G_END_DECLS

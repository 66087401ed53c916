#pragma once

#include <adwaita.h>

#include "measure/recording/cs-record-plan.h"

G_BEGIN_DECLS

/* A form that asks what to record, starting with the last choices. */
#define CS_TYPE_RECORD_FORM (cs_record_form_get_type ())
G_DECLARE_FINAL_TYPE (CsRecordForm, cs_record_form, CS, RECORD_FORM, AdwBin)

/* Fills in the empty @plan and remembers the choices, or shows what is wrong with them. */
gboolean cs_record_form_submit (CsRecordForm *self, CsRecordPlan *plan);

/* Shows @message as plain text beside the field that it concerns, until something is changed. */
void cs_record_form_show_error (CsRecordForm *self, const char *message);

void cs_record_form_choose_trace (CsRecordForm *self);

G_END_DECLS

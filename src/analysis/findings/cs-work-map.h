#pragma once

#include "analysis/findings/cs-survey.h"
#include "model/cs-tally.h"

G_BEGIN_DECLS

/* Turns one thread's inclusive values into the sums that imbalance is judged by. Each sum has a
 * slot in a CsTally. Work is cost minus waiting. The slot with a procedure's number has the work in
 * its calls, if it is the program's own code. The slot of the root's procedure has all the work. */
typedef struct _CsWorkMap CsWorkMap;

/* Code whose work the threads share, so that only its sum must be balanced. Examples are the body
 * of one parallel region, or all tasks together. */
typedef struct
{
  guint32 work;
  guint32 span; /* the work, and the waiting at barriers inside it */
} CsPhase;

typedef struct
{
  guint32 n_procedures;
  guint32 cost;      /* waiting included */
  guint32 main_cost; /* on the stack that the program starts with */
  guint32 openmp;    /* touched by the threads of OpenMP */
  CsPhase whole;
  CsPhase parallel;      /* all but the serial code */
  CsPhase tasks;         /* all parallel code that is not known as the body of a region */
  guint32 first_program; /* from here on, the cost of each executable */
  guint32 n_slots;
} CsWorkSlots;

/* @survey must outlive it. */
CsWorkMap *cs_work_map_new (const CsSurvey *survey);
void cs_work_map_free (CsWorkMap *self);

const CsWorkSlots *cs_work_map_get_slots (const CsWorkMap *self);

/* For each row, whether its value is needed. */
const guint8 *cs_work_map_get_needed_rows (const CsWorkMap *self);

/* @cells is an array of CsCell. */
void cs_work_map_add_cells (const CsWorkMap *self, const GArray *cells, CsTally *tally);

/* Whether a thread other than the main one enters the program's own code at @procedure. */
gboolean cs_work_map_is_thread_start (const CsWorkMap *self, CsProcedureId procedure);

/* The smallest phase that holds all of the procedure's calls; NULL if they are all serial. */
const CsPhase *cs_work_map_get_phase (const CsWorkMap *self, CsProcedureId procedure);

/* The costliest of the procedure's outermost frames. */
CsRow cs_work_map_get_context (const CsWorkMap *self, CsProcedureId procedure);

/* Lists the rows that make up the procedure's work: the values in @added minus those in @taken. */
void cs_work_map_list_terms (const CsWorkMap *self,
                             CsProcedureId procedure,
                             GArray *added,
                             GArray *taken);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorkMap, cs_work_map_free)

G_END_DECLS

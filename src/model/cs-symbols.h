#pragma once

#include <glib-object.h>

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* Equal strings have equal ids, and so do equal procedures. */
typedef guint32 CsStringId;
typedef guint32 CsProcedureId;

#define CS_EMPTY_STRING ((CsStringId) 0)

/* A procedure's purpose, as stated by the profile itself. */
typedef enum
{
  CS_ROLE_UNSTATED, /* so it is inferred from the name and the module */
  CS_ROLE_PROGRAM,
  CS_ROLE_TIMER, /* the program's, unless it has the name of a wait */
  CS_ROLE_LIBRARY,
  CS_ROLE_MPI,
  CS_ROLE_OPENMP_REGION, /* the body of a parallel region */
  CS_ROLE_OPENMP_TASK,
  CS_ROLE_OPENMP_WAIT,
  CS_ROLE_GPU_CALL,
  CS_ROLE_GPU_WORK,
  CS_ROLE_GPU_WAIT,
  CS_ROLE_IDLE,
} CsRole;

typedef struct
{
  CsKind kind;
  CsStringId name;
  CsStringId module;
  CsStringId file;
  guint32 line;
  CsRole role; /* among equal procedures, the first one's role counts */
} CsProcedure;

/* Both names of a procedure, if a profile has them: "f" and "f(int)". Either one matches it. */
typedef struct
{
  CsStringId short_name;
  CsStringId full_name;
} CsSignature;

/* The names in a profile. A reader fills it; after that it is only read, from any thread. */
#define CS_TYPE_SYMBOLS (cs_symbols_get_type ())
G_DECLARE_FINAL_TYPE (CsSymbols, cs_symbols, CS, SYMBOLS, GObject)

CsSymbols *cs_symbols_new (void);

/* Bytes that are not UTF-8 become replacement characters. */
CsStringId cs_symbols_add_string (CsSymbols *self, const char *text);
const char *cs_symbols_get_string (const CsSymbols *self, CsStringId id);
guint cs_symbols_get_n_strings (const CsSymbols *self);

CsProcedureId cs_symbols_add_procedure (CsSymbols *self, const CsProcedure *procedure);
const CsProcedure *cs_symbols_get_procedure (const CsSymbols *self, CsProcedureId id);
guint cs_symbols_get_n_procedures (const CsSymbols *self);

void cs_symbols_set_signature (CsSymbols *self, CsProcedureId id, const CsSignature *signature);
gboolean cs_symbols_has_signatures (const CsSymbols *self);

/* The procedure's signature, or NULL if it has only one name. */
const CsSignature *cs_symbols_get_signature (const CsSymbols *self, CsProcedureId id);

G_END_DECLS

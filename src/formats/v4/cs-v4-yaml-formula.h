#pragma once

#include "formats/cs-yaml.h"
#include "formats/v4/cs-v4-database.h"

G_BEGIN_DECLS

/* Translates the formulas of metrics/default.yaml, adding the statistics that they use to the
 * database's inputs. */
typedef struct _CsV4Translator CsV4Translator;

CsV4Translator *cs_v4_translator_new (CsV4Database *database);
void cs_v4_translator_free (CsV4Translator *self);

CsFormula *cs_v4_translate (CsV4Translator *self, const CsYaml *node, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsV4Translator, cs_v4_translator_free)

G_END_DECLS

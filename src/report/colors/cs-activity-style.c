#include "report/colors/cs-activity-style.h"

#include <glib/gi18n.h>

#include "report/colors/cs-color.h"

/* Work is blue, and waiting for others is warm. Similar hues differ in lightness. */
static const struct
{
  const char *title;
  CsColor light;
  CsColor dark;
} styles[CS_N_ACTIVITIES] = {
  [CS_ACTIVITY_OWN_CODE] = { N_ ("Own code"), 0x1c71d8ff, 0x3584e4ff },
  [CS_ACTIVITY_LIBRARIES] = { N_ ("Libraries"), 0x56b4e9ff, 0x99c1f1ff },
  [CS_ACTIVITY_MPI] = { N_ ("MPI"), 0xc64600ff, 0xe66100ff },
  [CS_ACTIVITY_OPENMP] = { N_ ("OpenMP"), 0xe5a50aff, 0xf6d32dff },
  [CS_ACTIVITY_GPU] = { N_ ("GPU"), 0x613583ff, 0x813d9cff },
  [CS_ACTIVITY_IDLE] = { N_ ("Idle"), 0xd6d5d2ff, 0x424242ff },
  [CS_ACTIVITY_OTHER] = { N_ ("Other"), 0x85827dff, 0x96938eff },
};

const char *
cs_activity_get_title (CsActivity activity)
{
  return _ (styles[activity].title);
}

const char *
cs_activity_get_description (CsActivity activity)
{
  static const char *const descriptions[CS_N_ACTIVITIES] = {
    [CS_ACTIVITY_OWN_CODE] = N_ ("The program’s own functions, without what they call"),
    [CS_ACTIVITY_LIBRARIES] = N_ ("Work in libraries and in the operating system"),
    [CS_ACTIVITY_MPI] = N_ ("Communicating and waiting in MPI"),
    [CS_ACTIVITY_OPENMP] = N_ ("OpenMP’s runtime, its barriers and its idle threads"),
    [CS_ACTIVITY_GPU] = N_ ("Operations on a GPU, and the calls that start or await them"),
    [CS_ACTIVITY_IDLE] = N_ ("Sleeping, yielding, polling and waiting for locks"),
    [CS_ACTIVITY_OTHER] = N_ ("Cost without a function, and code that the profile does not show to "
                              "be the program’s or a library’s"),
  };

  return _ (descriptions[activity]);
}

CsColor
cs_activity_get_color (CsActivity activity, const CsPalette *palette)
{
  return cs_palette_is_dark (palette) ? styles[activity].dark : styles[activity].light;
}

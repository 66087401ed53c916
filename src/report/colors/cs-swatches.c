#include "report/colors/cs-swatches.h"

#include <math.h>

#include "analysis/cs-waiting.h"

#define N_DISTINCT_VIVID 7
#define N_DISTINCT_MUTED 3

/* Light and dark. Each kind begins with its distinct ones. They differ in lightness as well as in
 * hue, which is lost on some eyes, and on all where a line is one pixel high. */
static const CsColor swatches[CS_N_SWATCHES][2] = {
  { 0x2853baff, 0x5080ebff }, /* blue */
  { 0xff9c15ff, 0xf89307ff }, /* orange */
  { 0x019744ff, 0x86c091ff }, /* green */
  { 0x6e4677ff, 0x89379bff }, /* purple */
  { 0xffd66bff, 0xfbda36ff }, /* yellow */
  { 0xa8260fff, 0xa8260fff }, /* red */
  { 0x12afffff, 0x66dcffff }, /* sky */
  { 0xf272b2ff, 0xffacc4ff }, /* pink */
  { 0x00abb3ff, 0x09b3c0ff }, /* teal */
  { 0x85ce57ff, 0xb6c729ff }, /* lime */
  { 0x6879eaff, 0x4455c2ff }, /* indigo */
  { 0xa66504ff, 0xa46601ff }, /* brown */
  { 0x71fba5ff, 0x7af69aff }, /* mint */
  { 0xbf427dff, 0xc0437eff }, /* magenta */
  { 0xa79803ff, 0x819e03ff }, /* olive */
  { 0xce8dffff, 0xbf9effff }, /* lavender */
  { 0xffac88ff, 0xc98b68ff }, /* peach */

  { 0xb8cde0ff, 0x3c4a5cff }, { 0xb0a790ff, 0x6f6e6bff }, { 0x8d8196ff, 0x998ca2ff },
  { 0x839887ff, 0x585e59ff }, { 0xeed0caff, 0x533b3dff }, { 0x99b8bfff, 0x7d8485ff },
  { 0xc5c2a9ff, 0x4f4f38ff },
};

CsSwatch
cs_swatch_for_name (const char *name)
{
  const guint32 hash = cs_hash_for_color (name);

  return cs_waiting_from_name (name) == CS_WAITING_NONE
           ? hash % CS_N_VIVID_SWATCHES
           : CS_N_VIVID_SWATCHES + hash % CS_N_MUTED_SWATCHES;
}

CsSwatch
cs_swatch_get_next (CsSwatch self)
{
  if (self + 1 == CS_N_VIVID_SWATCHES)
    return 0;
  return self + 1 == CS_N_SWATCHES ? CS_N_VIVID_SWATCHES : self + 1;
}

CsColor
cs_swatch_get_color (CsSwatch self, const CsPalette *palette)
{
  return swatches[self][cs_palette_is_dark (palette)];
}

gboolean
cs_swatch_is_distinct (CsSwatch self)
{
  return self < CS_N_VIVID_SWATCHES ? self < N_DISTINCT_VIVID
                                    : self - CS_N_VIVID_SWATCHES < N_DISTINCT_MUTED;
}

double
cs_swatch_get_distance (CsSwatch self, CsSwatch other)
{
  return fmin (cs_color_get_least_distance (swatches[self][0], swatches[other][0]),
               cs_color_get_least_distance (swatches[self][1], swatches[other][1]));
}

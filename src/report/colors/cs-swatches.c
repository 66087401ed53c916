#include "report/colors/cs-swatches.h"

#include "analysis/cs-waiting.h"

/* Light and dark. Neighbours differ much, so that a step leads away from a colour that is taken. */
static const CsColor swatches[CS_N_SWATCHES][2] = {
  { 0x62a0eaff, 0x1c6fd4ff }, /* blue */
  { 0xffa348ff, 0xb85a00ff }, /* orange */
  { 0x4fc47fff, 0x1f8450ff }, /* green */
  { 0xcb85e0ff, 0x9141acff }, /* purple */
  { 0xf6d84aff, 0x8f7400ff }, /* yellow */
  { 0x3cc4c9ff, 0x0b7f8aff }, /* teal */
  { 0xf6746aff, 0xc62f36ff }, /* red */
  { 0xb5d648ff, 0x5a7d12ff }, /* lime */
  { 0x9b93f5ff, 0x5a50ccff }, /* indigo */
  { 0xc39a6bff, 0x82552eff }, /* brown */
  { 0x84d2ffff, 0x1a5a94ff }, /* sky */
  { 0xff9ec7ff, 0xb8467fff }, /* pink */
  { 0x8febb4ff, 0x0f6648ff }, /* mint */
  { 0xe871b3ff, 0x962070ff }, /* magenta */
  { 0xa3a83cff, 0x62620fff }, /* olive */
  { 0xcdaeffff, 0x7d62b8ff }, /* lavender */
  { 0xffb999ff, 0x9c3f26ff }, /* peach */

  { 0xd3dce8ff, 0x37404dff }, { 0xcdc4b6ff, 0x5a5347ff }, { 0xd3e3d8ff, 0x35453cff },
  { 0xccbfcdff, 0x5b4f5eff }, { 0xe8dfd0ff, 0x463e34ff }, { 0xb7c2cfff, 0x4c5766ff },
  { 0xe6d8e4ff, 0x463947ff },
};

CsSwatch
cs_swatch_for_name (const char *name)
{
  const guint32 hash = cs_hash_for_color (name);

  return cs_waiting_from_name (name) == CS_WAITING_NONE
           ? hash % CS_N_VIVID_SWATCHES
           : CS_N_VIVID_SWATCHES + hash % CS_N_CALM_SWATCHES;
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

double
cs_swatch_get_distance (CsSwatch self, CsSwatch other)
{
  return MIN (cs_color_get_distance (swatches[self][0], swatches[other][0]),
              cs_color_get_distance (swatches[self][1], swatches[other][1]));
}

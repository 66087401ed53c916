library_sources += files(
  'cs-alignment.c',
  'cs-compared-hotspots.c',
  'cs-merged-run.c',
  'cs-comparison.c',
  'cs-identity.c',
  'cs-matched-symbols.c',
  'cs-matching.c',
  'cs-overloads.c',
  'cs-pairing.c',
  'cs-side-row.c',
)
